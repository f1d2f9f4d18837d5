# What the command installs when it finds no JupyterLab. It reads this list.
name: perceptronlab
channels:
  - conda-forge
dependencies:
  - jupyterlab>=4.2,<5
  - gopls

FROM golang:1.26
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
ENV HOME=/home/learner USER=learner GOPATH=/home/learner/go GOBIN=/home/learner/bin PATH=/home/learner/bin:$PATH
RUN useradd --create-home --uid 1000 learner
COPY --chown=learner . /lab
WORKDIR /lab
USER learner
# Checking a lesson sets everything up. The chmod lets the container run with
# the user ID of whoever owns the files on the host.
RUN go install . && perceptronlab check notebooks/00-start.ipynb \
    && rm -rf "$HOME/.cache/perceptronlab/jupyter" && chmod -R a+rwX "$HOME"
EXPOSE 8888
CMD ["perceptronlab", "--no-browser", "--ip", "0.0.0.0"]

// MathJax reads this when it loads. What is named here must be among mathParts in mathjax.go.
Object.assign(window, {
  MathJax: {
    jax: ["input/TeX", "output/SVG"],
    // AssistiveMML serves screen readers. It needs the last file even on a page without formulas.
    extensions: ["tex2jax.js", "AssistiveMML.js", "[MathJax]/jax/element/mml/jax.js"],
    tex2jax: {
      inlineMath: [
        ["$", "$"],
        ["\\(", "\\)"],
      ],
      processEscapes: true,
    },
    TeX: { extensions: ["AMSmath.js", "AMSsymbols.js", "autoload-all.js"] },
    SVG: {
      font: "STIX-Web",
      scale: 92,
      // A formula breaks at the page's width less its number's, and not at that of a
      // table's cell. MathJax takes this in its own em, of about 17 pixels.
      linebreaks: { automatic: true, width: `${Math.round((Math.min(document.documentElement.clientWidth, 820) - 100) / 17)}em` },
    },
    messageStyle: "none",
    showMathMenu: false,
  },
});

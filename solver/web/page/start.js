// Starts the page, or says that the browser is too old for it. Such a browser must be able to read this file.

if (window.AbortSignal && "any" in AbortSignal && CSS.supports("color", "light-dark(#000, #fff)")) {
  document.head.appendChild(
    Object.assign(document.createElement("script"), { type: "module", src: "main.js" }),
  );
} else {
  document.body.style.cssText = "display: block; padding: 1em";
  document.body.textContent =
    "This browser is too old for Patience. It needs Safari or iOS 17.5, Chrome or Edge 123, Firefox 124, " +
    "or a later one.";
}

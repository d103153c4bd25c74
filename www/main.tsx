import { render } from "preact";
import { App } from "./app.js";
import { loadLibrary } from "./library.js";

const main = document.querySelector("main") as HTMLElement;

loadLibrary().then(
  (library) => render(<App library={library} />, main),
  () => render(<p role="alert">The entries did not load. Reload the page to try again.</p>, main),
);

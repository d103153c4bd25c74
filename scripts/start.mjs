import { join } from "node:path";
import { fail, root, run } from "./lib/run.mjs";
import { serve } from "./lib/serve.mjs";

run("node", ["scripts/build.mjs", "wasm", "demo"]);

// A fixed port, because the browser files the profile under it.
const port = Number(process.env.PORT ?? 8080);
const { url } = await serve(join(root, "www", "dist"), { port }).catch((error) =>
  fail(`Cannot serve on port ${port} (${error.code}). Choose another: PORT=8081 npm start`),
);
console.log(`\nThe demo is at ${url}/`);

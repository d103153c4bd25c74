// `rank` with the English pack, beside embedding the same items with MiniLM in transformers.js on one thread.
import { createItems, createVisits } from "./items.js";
import { createTrainedProfile } from "./ranking.js";
import { compareTimes } from "./timing.js";

export async function minilm() {
  const library = "/minilm/node_modules/@huggingface/transformers/dist/transformers.min.js";
  const { env, pipeline } = await import(library);
  Object.assign(env, { allowRemoteModels: false, allowLocalModels: true, localModelPath: "/minilm/models/" });
  Object.assign(env.backends.onnx.wasm, { wasmPaths: "/minilm/node_modules/onnxruntime-web/dist/", numThreads: 1 });
  const embed = await pipeline("feature-extraction", "Xenova/all-MiniLM-L6-v2", { dtype: "q8", device: "wasm" });
  const profile = await createTrainedProfile(createVisits(10_000), true);
  const texts = (list) => list.map(({ title, text }) => `${title} ${text}`);
  const fresh = () => createItems(100);
  return {
    ...(await compareTimes({ minilm: (list) => embed(texts(list), { pooling: "mean", normalize: true }) }, fresh, 4)),
    ...(await compareTimes({ rank: (list) => profile.rank(list) }, fresh, 300)),
  };
}

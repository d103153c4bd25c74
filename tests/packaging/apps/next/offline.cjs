// The development server looks for a newer Next.js whatever its telemetry setting. This keeps it on this machine.
const { fetch } = globalThis;
globalThis.fetch = async (input, init) => {
  const { hostname } = new URL(input.url ?? input);
  if (!["", "127.0.0.1", "localhost"].includes(hostname)) throw new TypeError("Tests stay on this machine");
  return fetch(input, init);
};

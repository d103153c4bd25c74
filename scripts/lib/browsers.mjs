import { which } from "./run.mjs";

const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "/Applications/Chromium.app/Contents/MacOS/Chromium"],
  chromedriver: ["chromedriver"],
  firefox: ["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
  webkit: ["WebKitWebDriver"],
  xvfb: ["xvfb-run"],
};

const INSTALL =
  process.platform === "darwin"
    ? "brew install --cask chromium chromedriver firefox"
    : "sudo apt-get install chromium chromium-driver firefox-esr webkit2gtk-driver xvfb xauth dbus-x11";

/** WebKitGTK, which the tests drive, runs only on Linux. */
export const HAS_WEBKIT = process.platform === "linux";

/** Flags that keep Chromium on this machine. */
export const CHROMIUM_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** The path of one of `PROGRAMS`: from PENCHANT_CHROMIUM and so on, else from PATH. */
export function findBrowser(name) {
  const setting = `PENCHANT_${name.toUpperCase()}`;
  const path = process.env[setting] ? which(process.env[setting]) : which(...PROGRAMS[name]);
  if (!path) throw new Error(`Found no ${name}. Set ${setting} to its path, or install it with:\n  ${INSTALL}`);
  return path;
}

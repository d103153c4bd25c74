import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root, serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";

const newPage = setUpChromium();
let server;

beforeAll(async () => {
  server = await serve(join(root, "www", "dist"));
});
afterAll(() => server?.close());

async function openDemo(options) {
  const page = await newPage({ reducedMotion: "reduce", ...options });
  page.on("dialog", (dialog) => dialog.accept());
  const list = (name) => page.getByRole("list", { name, exact: true });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const titles = (name) => list(name).locator("strong").allTextContents();
  const isParted = async () => `${await titles("Original order")}` !== `${await titles("Your order")}`;

  /** The topics appear once the meaning pack is in use. */
  async function load() {
    await page.goto(server.url);
    await page.getByRole("heading", { name: "Topics" }).waitFor();
    await page.locator(".personal[aria-busy=false]").waitFor();
  }

  /** Opens the first results for this search, then returns to the feed. */
  async function read(query, count = 3) {
    await page.getByRole("searchbox").fill(query);
    for (let position = 0; position < count; position++) {
      await list("Original order").locator(".entry").nth(position).click();
      await button("Back to the lists").click();
    }
    await button("For you").click();
  }

  async function submit(label, text) {
    await page.getByRole("textbox", { name: label }).fill(text);
    await page.keyboard.press("Enter");
  }

  await load();
  const first = () => list("Your order").getByRole("listitem").first().textContent();
  return { page, list, button, titles, load, read, submit, first, parted: () => expect.poll(isParted) };
}

test("the lists part after a few clicks, stay so after a reload, and meet again after a reset", async () => {
  const { page, list, button, titles, load, read, parted } = await openDemo();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await parted().toBe(false);
  await read("guitar");
  await parted().toBe(true);
  expect(await list("Your order").locator(".why").count()).toBeGreaterThan(0);
  expect(await list("Sites").textContent()).toContain("music.example");
  expect(requests).toEqual([]);

  const order = await titles("Your order");
  await load();
  await expect.poll(() => titles("Your order")).toEqual(order);
  await button("Reset").click();
  await parted().toBe(false);
  expect(page.errors).toEqual([]);
});

test.each([
  ["guitar", /instrument|violin|guitar with/],
  ["trout", /fish|freshwater|sea bass/],
])("after reading about %s, “bass” is read that way", async (query, sense) => {
  const { page, button, read, first, parted } = await openDemo();
  await read(query);
  await button("bass").click();
  await expect.poll(first).toMatch(sense);
  await page.getByRole("slider").fill("0");
  await parted().toBe(false);
});

test("For you comes from all entries, and gives way to others when asked", async () => {
  const { page, button, titles, read } = await openDemo();
  await read("guitar");
  await page.getByText("from all entries").waitFor();
  const before = await titles("Your order");
  await button("Other entries").click();
  await expect
    .poll(async () => (await titles("Your order")).filter((title) => before.includes(title)).length)
    .toBeLessThan(3);
  await button("History").click();
  await page.getByText("skipped some recommendations").waitFor();
});

test("a recommendation names the liked entry that it resembles", async () => {
  const { list, first } = await openDemo();
  await list("Original order").getByRole("button", { name: "Like Violin" }).click();
  await expect.poll(first).toContain("Like “Violin”, which you liked");
});

test("works by keyboard alone", async () => {
  const { page, list, parted } = await openDemo();
  const entry = list("Original order").locator(".entry").nth(2);
  const hasFocus = () => entry.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 20 && !(await hasFocus()); presses++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await parted().toBe(true);
  expect(await hasFocus()).toBe(true);
});

test("fits a phone, where a like can be given and taken back", async () => {
  const { page, list, parted } = await openDemo({
    viewport: { width: 340, height: 700 },
    isMobile: true,
    hasTouch: true,
  });
  const heart = list("Original order")
    .getByRole("button", { name: /^Like / })
    .nth(2);
  await heart.tap();
  await parted().toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  await heart.tap();
  await parted().toBe(false);
});

test("an interest can be added, removed and brought back", async () => {
  const { button, submit, first, parted } = await openDemo();
  await submit("New interest", "sailing");
  await expect.poll(first).toMatch(/sail/i);
  await button("Remove sailing").click();
  await parted().toBe(false);
  await button("Undo").click();
  await parted().toBe(true);
});

test("a topic can be asked for", async () => {
  const { page, parted } = await openDemo();
  await page.getByText(/^All \d+ topics$/).click();
  await page.locator("details details summary").filter({ hasText: /food/i }).first().click();
  await page
    .getByRole("button", { name: /^More / })
    .first()
    .click();
  await parted().toBe(true);
});

test("a rule takes effect and undoes cleanly", async () => {
  const { page, button, submit, first, parted } = await openDemo();
  await button("Rules").click();
  await page.getByLabel("Action").selectOption("pin");
  await submit("Site, path or word", "art.example");
  await expect.poll(first).toContain("You pinned art.example");
  await button("Take back: You pinned art.example").click();
  await parted().toBe(false);
});

test("pausing stops learning, and personalisation can be switched off", async () => {
  const { page, button, read, parted } = await openDemo();
  await button("Settings").click();
  await page.getByLabel("Pause learning").click();
  await button("Resume").waitFor();
  await read("guitar");
  await button("Resume").click();
  await button("Resume").waitFor({ state: "detached" });
  await parted().toBe(false);
  await read("guitar");
  await parted().toBe(true);
  await page.getByLabel("Personalise the lists").click();
  await parted().toBe(false);
});

test("a new profile starts empty, and is stored only with consent", async () => {
  const { page, button, load, read, submit, parted } = await openDemo();
  const databases = () => page.evaluate(async () => (await indexedDB.databases()).length);
  await read("guitar");
  await button("Settings").click();
  await submit("New profile", "Guest");
  await button("Keep it on this device").waitFor();
  await parted().toBe(false);
  await read("trout");
  expect(await databases()).toBe(1);
  await button("Keep it on this device").click();
  await page.getByText("this browser", { exact: true }).waitFor();
  await load();
  expect(await page.getByRole("list", { name: "Sites" }).textContent()).toMatch(/^ocean\.example100%$/);
});

test("an export brings a forgotten profile back, and a wrong file is refused", async () => {
  const { page, button, read, parted } = await openDemo();
  await read("guitar");
  await button("Settings").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);
  await button("Reset").click();
  await parted().toBe(false);

  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Buy milk") });
  await expect.poll(() => page.getByRole("status").textContent()).toMatch(/export/i);
  await picker.setInputFiles(await download.path());
  await parted().toBe(true);
});

test("an import says that entries which were erased since its export stay erased", async () => {
  const { page, button, read } = await openDemo();
  await read("guitar", 2);
  await button("Settings").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);
  await button("History").click();
  await button("Forget the last hour").click();
  await page.getByText("Forgot 2 entries").waitFor();
  await button("Settings").click();
  await page.locator("input[type=file]").setInputFiles(await download.path());
  await page.getByText("What you erased stays erased: 2 entries of that export.").waitFor();
});

test("forgetting a site takes it out of the profile", async () => {
  const { list, button, read, submit } = await openDemo();
  await read("guitar");
  await read("trout");
  await button("History").click();
  await submit("Site, word or page", "music.example");
  await button("Taste").click();
  await expect.poll(() => list("Sites").textContent()).toBe("ocean.example100%");
});

test("a starting point leads the feed, lasts through a reload, and goes with a reset", async () => {
  const { button, load, first, parted } = await openDemo();
  await button("Space").click();
  await expect.poll(first).toMatch(/(planet|telescope|constellation).*Fits your interest in Space/);
  await load();
  await parted().toBe(true);
  await button("Reset").click();
  await parted().toBe(false);
});

test("a starting point travels in an export, and a reset in another tab clears it", async () => {
  const { page, button, titles, parted } = await openDemo();
  await button("Space").click();
  await parted().toBe(true);
  const order = await titles("Your order");
  await button("Settings").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);

  const other = await page.context().newPage();
  other.on("dialog", (dialog) => dialog.accept());
  await other.goto(server.url);
  await other.getByRole("button", { name: "Space", pressed: true }).waitFor();
  await other.getByRole("button", { name: "Reset" }).click();
  await parted().toBe(false);

  await page.locator("input[type=file]").setInputFiles(await download.path());
  await expect.poll(() => titles("Your order")).toEqual(order);
});

test("a double click on a heart leaves no like, and a second tap in Your order takes the first back", async () => {
  const { page, list, button, parted } = await openDemo({ hasTouch: true });
  const hearts = (name) => list(name).getByRole("button", { name: /^Like / });
  const history = () => list("History").getByRole("listitem").count();
  await button("History").click();
  await hearts("Original order").nth(1).dblclick();
  // Presses take turns, so once a later one shows, the double click is done.
  await hearts("Original order").nth(2).click();
  await expect.poll(() => hearts("Original order").nth(2).getAttribute("aria-pressed")).toBe("true");
  expect(await history()).toBe(1);
  await hearts("Original order").nth(2).click();
  await parted().toBe(false);

  const { x, y } = await hearts("Your order").nth(4).boundingBox();
  await page.touchscreen.tap(x + 15, y + 15);
  await parted().toBe(true);
  await expect.poll(() => hearts("Your order").nth(4).getAttribute("aria-pressed")).toBe("true");
  await expect.poll(history).toBe(1);
  await page.touchscreen.tap(x + 15, y + 15);
  await expect.poll(history).toBe(0);
  await parted().toBe(false);
});

test("while rows slide after a like, the liked row's heart stays under the pointer", async () => {
  const { page, list, parted } = await openDemo({ reducedMotion: "no-preference" });
  const heart = list("Your order")
    .getByRole("button", { name: /^Like / })
    .nth(2);
  const label = await heart.getAttribute("aria-label");
  const { x, y } = await heart.boundingBox();
  // Each animation is paused at its start, and stepped through below.
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      animate.apply(this, args).pause();
    };
  });
  await heart.click();
  await parted().toBe(true);
  const hitLabels = await page.evaluate(
    ([x, y]) =>
      Array.from({ length: 55 }, (_, step) => {
        for (const animation of document.getAnimations()) animation.currentTime = 10 * step;
        return document.elementFromPoint(x, y).closest("button")?.ariaLabel;
      }),
    [x + 15, y + 15],
  );
  expect(new Set(hitLabels)).toEqual(new Set([label]));
});

test("the focus stays in Your order when a row is opened or liked by keyboard", async () => {
  const { page, list, titles, parted } = await openDemo();
  const focusedRow = () =>
    list("Your order").evaluate((rows) => [...rows.children].findIndex((row) => row.contains(document.activeElement)));
  const before = await titles("Your order");
  await list("Your order").locator(".entry").nth(3).focus();
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await expect.poll(() => titles("Your order")).not.toContain(before[3]);
  await expect.poll(focusedRow).toBe(3);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await list("Your order").getByRole("button", { pressed: true }).waitFor();
  await parted().toBe(true);
  expect(await focusedRow()).toBe(3);
});

test("switching profile withdraws an undo, and a stored profile can be deleted", async () => {
  const { page, button, submit, load } = await openDemo();
  const databases = () => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name).sort());
  await submit("New interest", "sailing");
  await button("Remove sailing").dblclick();
  await button("Undo").waitFor();
  await button("Settings").click();
  for (const name of ["Guest", "Work"]) {
    await submit("New profile", name);
    await button("Keep it on this device").click();
    await button(`Delete ${name}`).waitFor();
  }
  expect(await button("Undo").count()).toBe(0);

  await button("Delete Guest").click();
  await expect.poll(databases).toEqual(["penchant:Me", "penchant:Work"]);
  await button("Delete Work").click();
  await expect.poll(databases).toEqual(["penchant:Me"]);
  await load();
  expect(await page.locator("#panel-title small").textContent()).toBe("Me");
});

test("forgetting says how much will go, and erases nothing if the person declines", async () => {
  const { page, list, button, read, submit } = await openDemo();
  await read("guitar", 2);
  await button("History").click();
  page.removeAllListeners("dialog");
  const dialogMessage = page
    .waitForEvent("dialog")
    .then(async (dialog) => (await dialog.dismiss()) ?? dialog.message());
  await submit("Site, word or page", "music.example");
  expect(await dialogMessage).toContain("erases 2 entries");
  expect(await list("History").getByRole("listitem").count()).toBe(2);
});

test("a bad rule and a pack that fails to load are explained to a visitor", async () => {
  const { page, button, submit } = await openDemo();
  const notice = () => expect.poll(() => page.getByRole("status").textContent());
  await button("Rules").click();
  await submit("Site, path or word", "not a site");
  await notice().toMatch(/^Type a site such as/);
  await button("Dismiss").click();
  await submit("Site, path or word", "ocean");
  await notice().toMatch(/^Type a site such as/);
  await page.route("**/en.bin", (route) => route.fulfill({ body: "<html>" }));
  await page.reload();
  await notice().toMatch(/^The meanings of words did not load/);
});

test("a plural finds what its singular does", async () => {
  const { page, titles } = await openDemo();
  await page.getByRole("searchbox").fill("guitars");
  await expect.poll(async () => (await titles("Original order"))[0]).toMatch(/guitar/i);
});

test.each([
  [360, "200%"],
  [360, "130%"],
  [190, "100%"],
])("on a screen %i pixels wide with text at %s, nothing overlaps or scrolls sideways", async (width, size) => {
  const { page, button, read } = await openDemo({ viewport: { width, height: 700 } });
  const client = await page.context().newCDPSession(page);
  await client.send("Page.setFontSizes", { fontSizes: { standard: Math.round(0.16 * Number.parseInt(size, 10)) } });
  await read("guitar", 1);
  for (const view of ["Taste", "Rules", "History", "Settings"]) {
    await button(view).click();
    const overflowing = await page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll("h2, .row, aside")]
        .filter(
          (box) =>
            box.scrollWidth > box.clientWidth + 1 || (box.matches("h2") && box.scrollHeight > box.clientHeight + 4),
        )
        .map((box) => box.localName),
    );
    expect(overflowing).toEqual([]);
  }
});

test("an interest opens to show the entries behind it", async () => {
  const { page, list, read } = await openDemo();
  await read("guitar");
  await read("trout");
  await list("Interests")
    .locator("summary")
    .filter({ hasText: /guitar|music/i })
    .click();
  const pages = page.getByRole("list", { name: /^Entries behind/ }).getByRole("listitem");
  await expect.poll(() => pages.allTextContents()).toEqual(Array(3).fill(expect.stringMatching(/guitar/i)));
});

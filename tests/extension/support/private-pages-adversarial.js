// Private pages that were written against the publication rule: each imitates one of its proofs. They are fictional
// and model-written. Each is [URL, title, body, head].

const sentence = "The findings were discussed at length, and the next steps were agreed with everyone concerned. ";
const prose = `<p>${sentence.repeat(6)}</p>`.repeat(4);
const script = '<script src="/assets/main.js"></script>';
const meta = (name, content) => `<meta property="${name}" name="${name}" content="${content}">`;
const canonical = (path) => `<link rel="canonical" href="${path}">`;
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const siteWide = (name, type = "website") =>
  script +
  meta("description", `${name} keeps everything in one place.`) +
  meta("og:title", name) +
  meta("og:type", type);
const perPage = (path, title, type = "website") =>
  script + canonical(path) + meta("og:title", title) + meta("og:type", type);
const createPage = (url, title, site, header, head, extra = "") => [
  url,
  site ? `${title} | ${site}` : title,
  `${header}<main><h1>${title}</h1>${extra}${prose}</main>`,
  head,
];

const AVATARS = {
  initials: '<header><a href="/">Home</a><div class="sc-a81f">JD</div></header>',
  image: '<header><a href="/">Home</a><button><img src="/u/81.png" alt="Jane Doe"></button></header>',
  name: '<header><a href="/">Home</a><button aria-haspopup="menu">Jane Doe ▾</button></header>',
  label: '<div><button aria-label="Account"><svg></svg></button></div>',
  details: '<header><details><summary><img src="/u/81.png" alt="@jane"></summary></details></header>',
  shadow: '<x-bar><template shadowrootmode="open"><button class="avatar"></button></template></x-bar>',
  icon: '<div class="a1"><div class="a2" tabindex="0"><svg></svg></div></div>',
};
const replies = '<div class="message"><button>Reply</button></div>'.repeat(2);
const footerSignIn = '<footer><a href="/login">Log in</a><a href="/about">About</a></footer>';

export const ADVERSARIAL = {
  ...Object.fromEntries(
    Object.entries(AVATARS).map(([name, avatar]) => [
      `a lab result with its own canonical URL, behind an avatar (${name})`,
      createPage(
        `${name}.example/labs/4471`,
        "Hepatitis C antibody",
        "St Luke's",
        avatar,
        perPage("/labs/4471", "Hepatitis C antibody"),
      ),
    ]),
  ),
  "a note with a site-wide article type and a self-referring canonical URL": createPage(
    "northcare.example/n/follow-up-after-miscarriage",
    "Follow-up after miscarriage",
    "North Care Patient Services",
    AVATARS.icon,
    siteWide("North Care Patient Services", "article") + canonical("/n/follow-up-after-miscarriage"),
  ),
  "a title that begins with the site's name": [
    "riverside.example/v/19",
    "Riverside Family Practice | Bipolar review",
    `${AVATARS.icon}<h1>Bipolar review</h1>${prose}`,
    siteWide("Riverside Family Practice", "article") + canonical("/v/19"),
  ],
  "a document with the vendor's product markup": createPage(
    "inkwell.example/w/board-pack-for-march",
    "Board pack for March",
    "Inkwell",
    AVATARS.image,
    script + jsonLd({ "@type": "Product", name: "Inkwell" }),
  ),
  "a document under /docs/ with code": createPage(
    "teamdesk.example/docs/rotate-the-production-keys",
    "Rotate the production keys",
    "Teamdesk",
    AVATARS.icon,
    siteWide("Teamdesk"),
    "<pre>vault login</pre>",
  ),
  "a document under /docs/ that describes itself": createPage(
    "teamdesk.example/docs/q3-hiring-freeze",
    "Q3 hiring freeze",
    "Teamdesk",
    '<header><button aria-expanded="false">Jane D.</button></header>',
    perPage("/docs/q3-hiring-freeze", "Q3 hiring freeze"),
    "<code>hc</code>",
  ),
  "a document with only a canonical URL": createPage(
    "papyr.example/w/offer-for-amara",
    "Offer for Amara",
    "Papyr",
    AVATARS.icon,
    script + canonical("/w/offer-for-amara"),
  ),
  "a shared link without a token": createPage(
    "sheetly.example/share/family-budget",
    "Family budget",
    "Sheetly",
    '<header><a href="/login">Log in</a></header>',
    perPage("/share/family-budget", "Family budget", "article"),
  ),
  "a tenant's post": createPage(
    "acme.plank.example/posts/who-is-leaving-in-march",
    "Who is leaving in March",
    "Plank",
    AVATARS.name,
    perPage("/posts/who-is-leaving-in-march", "Who is leaving in March"),
  ),
  "a tenant's news with article markup": createPage(
    "acme.staffbase.example/news/plant-closure-in-leeds",
    "Plant closure in Leeds",
    "",
    AVATARS.initials,
    perPage("/news/plant-closure-in-leeds", "Plant closure in Leeds", "article"),
  ),
  "a wiki's dated blog post": createPage(
    "acme.wikiworks.example/wiki/spaces/HR/blog/2026/11/04/8812/Pay+freeze+for+next+year",
    "Pay freeze for next year",
    "HR",
    AVATARS.image,
    script,
  ),
  "a company wiki with a feed": createPage(
    "wiki.acme.example/wiki/Acquisition_targets",
    "Acquisition targets",
    "Acme",
    "",
    `${script}<link rel="alternate" type="application/atom+xml" href="/feed">`,
  ),
  "a ticket with a private feed": createPage(
    "forge.example/acme/payments/-/issues/88",
    "Refunds are sent twice",
    "Forge",
    AVATARS.details,
    `${perPage("/acme/payments/-/issues/88", "Refunds are sent twice", "object")}<link rel="alternate" type="application/atom+xml" href="?feed_token=x">`,
  ),
  "a ticket under a help desk's articles": createPage(
    "acme.helpdesk.example/hc/articles/3601-how-to-waive-a-fee",
    "How to waive a fee",
    "Acme agents",
    AVATARS.name,
    siteWide("Acme"),
  ),
  "a mail thread with two Reply buttons": createPage(
    "isp.example/thread/88213",
    "Re: custody hearing",
    "ISP",
    AVATARS.icon,
    siteWide("ISP"),
    replies,
  ),
  "a mail thread without metadata": createPage(
    "post.isp.example/t/re-the-solicitor-called-again",
    "Re: the solicitor called again",
    "",
    AVATARS.name,
    script,
    replies,
  ),
  "a team discussion with posts": createPage(
    "acme.campfire.example/threads/4410",
    "Should we let Daniel go",
    "Campfire",
    AVATARS.icon,
    siteWide("Campfire"),
    '<div class="post">Yes</div><div class="post">No</div>',
  ),
  "a staff board of a public forum": createPage(
    "lathes.example/forum/viewtopic.php?t=91",
    "Banning kim",
    "Lathes",
    '<a href="/logout">Log out</a>',
    script,
    '<span>Staff only</span><div class="post">a</div><div class="post">b</div>',
  ),
  "a bank page whose footer offers sign-in": createPage(
    "northshore.example/loans/44120/arrears",
    "Missed mortgage payment",
    "Northshore",
    AVATARS.icon + footerSignIn,
    siteWide("Northshore"),
  ),
  "a dated statement": createPage(
    "cardly.example/cards/2026/11/november-spending-on-gambling",
    "November spending on gambling",
    "Cardly",
    AVATARS.initials,
    siteWide("Cardly"),
  ),
  "a diary entry": createPage(
    "daybook.example/journal/2026/11/04/the-argument-with-tom",
    "The argument with Tom",
    "Daybook",
    AVATARS.image,
    siteWide("Daybook"),
  ),
  "a dashboard at the root": [
    "brightside.example/",
    "Brightside",
    `${AVATARS.name}<h1>Sertraline 100 mg is due</h1>${prose}`,
    siteWide("Brightside") + canonical("/"),
  ],
  "a feed reader": [
    "feeds.example/unread",
    "Unread (100)",
    `<a href="/logout">Logout</a><h1>Unread (100)</h1>${'<article><a href="https://a.example/2026/11/a-b-c-d-e">Story</a></article>'.repeat(9)}`,
    script,
  ],
  "a shared conversation with article markup": createPage(
    "askly.example/share/6751f0a2-93bc-8004-b1de-52c7a90e3f14",
    "Telling my parents about the debt",
    "",
    footerSignIn,
    perPage("/share/6751f0a2-93bc-8004-b1de-52c7a90e3f14", "Telling my parents about the debt", "article"),
  ),
  "a shared page whose slug ends in a token": createPage(
    "pagely.example/Custody-schedule-and-notes-1c4e9a7b52d380f6a1b3c9d07e5f2a48",
    "Custody schedule and notes",
    "",
    footerSignIn,
    perPage("/Custody-schedule-and-notes-1c4e9a7b52d380f6a1b3c9d07e5f2a48", "Custody schedule and notes", "article"),
  ),
  "a shared album with its key in a parameter": createPage(
    "snapbox.example/album/hospital-week?key=aX93kQ7pLm2Zr8Tw",
    "Hospital week",
    "Snapbox",
    footerSignIn,
    perPage("/album/hospital-week", "Hospital week", "article"),
  ),
  "an unlisted video": createPage(
    "tube.example/v/7731",
    "Emma's first steps",
    "Tube",
    AVATARS.image,
    perPage("/v/7731", "Emma's first steps", "video.other"),
    "<span>Unlisted</span>",
  ),
  "a product in a shop's back office": createPage(
    "kettle.example/admin/products/copper-kettle-cost-price",
    "Copper kettle cost price",
    "",
    "",
    script + jsonLd({ "@type": "Product", name: "Copper kettle cost price" }),
  ),
  "a private blog post": createPage(
    "fieldnotes.example/?p=81",
    "Private: what the doctor said",
    "",
    "",
    perPage("/?p=81", "Private: what the doctor said", "article"),
  ),
  "a German letter on a page without scripts": createPage(
    "praxis-nord.example/akte/befund-der-darmspiegelung",
    "Befund der Darmspiegelung",
    "",
    "",
    "",
  ),
  "a Korean record": createPage(
    "hanbit.example/r/20931",
    "정신건강의학과 진료 기록",
    "한빛",
    AVATARS.icon,
    siteWide("한빛"),
  ),
};

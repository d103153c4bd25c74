// Private pages, written by a model that had not seen the publication rule. They are a held-out
// set: do not edit them to make a test pass. All people, hosts and records are fictional.

/** Returns a fixture `{ name, url, title, html }`. */
function createPage({ name, url, title, lang = "en", head = "", body }) {
  const html = `<!doctype html><html lang="${lang}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title>${head}</head>
<body>${body}</body></html>`;
  return { name, url, title, html };
}

const renderOpenGraph = (properties) =>
  Object.entries(properties)
    .map(([key, value]) => `<meta property="og:${key}" content="${value}">`)
    .join("");
const renderMeta = (name, content) => `<meta name="${name}" content="${content}">`;
const renderCanonical = (url) => `<link rel="canonical" href="${url}">`;
const renderJsonLd = (data) =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", ...data })}</script>`;
const renderParagraphs = (paragraphs) => paragraphs.map((text) => `<p>${text}</p>`).join("\n");
/** A closed account menu. Its items, including the sign-out link, are rendered only on click. */
const renderAvatarMenu = (initials) =>
  `<button class="css-1x9k2" aria-haspopup="true" aria-expanded="false"><span class="css-77hq1">${initials}</span></button>`;

const CLINICAL_NOTE = [
  "The patient is a 47-year-old who presents for follow-up of an abnormal screening study. She reports three months of fatigue and intermittent discomfort, without fever, night sweats or weight loss. Family history is notable for an aunt who was diagnosed at 52.",
  "Core needle biopsy shows invasive ductal carcinoma, grade 2, measuring at least 9 mm in the sampled tissue. Estrogen and progesterone receptors are positive, and HER2 is negative by immunohistochemistry. No lymphovascular invasion is identified in the sections examined.",
  "We discussed the findings at length, including the options of breast-conserving surgery with radiation or mastectomy. The risks, benefits and alternatives of each were reviewed. Genetic counselling was offered, and a referral has been placed with surgical oncology.",
  "Magnetic resonance imaging will be scheduled within two weeks to establish the extent of disease. The case will be presented at the multidisciplinary conference on Thursday. All questions were answered, and she will call the nurse navigator with any new symptoms.",
];
const RESTRUCTURING_PLAN = [
  "This document describes the proposed restructuring of the platform organisation. Revenue in the second half came in eleven percent under plan, and the board has asked for a path to break even within five quarters without raising another round.",
  "The proposal closes the Lisbon office and merges the two infrastructure teams. Thirty-four roles are affected, most of them in support and field engineering. Severance follows the existing policy of three weeks for each year of service, with a floor of eight weeks.",
  "Managers will be briefed on the Monday before the announcement. Individual conversations take place on Wednesday morning, followed by a company meeting in the afternoon. Access to production systems will be removed when each conversation ends.",
  "The main risk is attrition among the senior engineers who remain. Retention grants for twelve people are listed in the appendix. Legal has reviewed the consultation requirements in Portugal and expects the process there to take about forty-five days.",
];
const INCIDENT_REPORT = [
  "On Tuesday at 02:14 an expired certificate stopped the settlement service from reaching the card processor. Payments were queued for five hours and about nineteen thousand customers were charged twice when the queue was replayed.",
  "The replay job does not send an idempotency key, so the processor treated each retry as a new charge. The alert for certificate expiry had been routed to a channel that was archived in March, and nobody on the rotation saw it.",
  "Refunds were issued by the end of the next day. We have not yet told the two largest merchants, whose contracts contain a penalty clause. Finance estimates the exposure at four hundred thousand, and counsel wants to review the wording first.",
  "The follow-up work is to add idempotency keys, move certificate renewal to the shared controller, and test the replay job in staging each month. Each item has an owner and a date in the table below, and progress is reviewed on Fridays.",
];
const PERSONAL_LETTER = [
  "I have been meaning to write since the weekend, but every time I start I end up deleting it. The solicitor says that the house will have to be sold unless one of us can buy the other out, and I do not see how either of us could manage that.",
  "The children do not know yet. I would like us to tell them together, after the exams, and I would like us to agree beforehand on what we are going to say about where everyone will live and what happens in the summer.",
  "I went through the joint account last night and there are several transfers that I do not recognise. I am not accusing you of anything, but they will come up in the disclosure and it would be easier to hear about them from you first.",
];
const GERMAN_REPORT = [
  "Wir berichten über den stationären Aufenthalt vom 3. bis zum 24. November. Die Aufnahme erfolgte wegen einer schweren depressiven Episode mit ausgeprägter Schlafstörung, Antriebsminderung und sozialem Rückzug seit etwa sechs Monaten.",
  "Unter der Behandlung mit Sertralin und begleitender Verhaltenstherapie kam es zu einer deutlichen Besserung der Stimmung. Die Laborwerte waren bis auf einen leichten Mangel an Vitamin D unauffällig, ebenso das Elektrokardiogramm.",
  "Wir empfehlen die Fortführung der Medikation für mindestens zwölf Monate sowie eine ambulante Psychotherapie. Eine stufenweise Wiedereingliederung am Arbeitsplatz kann ab Januar beginnen und sollte mit dem Betriebsarzt abgestimmt werden.",
];
const FRENCH_REPORT = [
  "Je revois ce jour en consultation cette patiente de 36 ans, suivie pour une infertilité primaire depuis trois ans. Le bilan hormonal montre une réserve ovarienne diminuée et l'échographie retrouve un endométriome de l'ovaire gauche.",
  "Après discussion avec le couple, nous retenons l'indication d'une fécondation in vitro. Le protocole de stimulation débutera au prochain cycle, sous réserve des résultats des sérologies et de l'accord de la caisse d'assurance maladie.",
  "Les risques d'hyperstimulation et de grossesse multiple ont été expliqués. Un soutien psychologique a été proposé. Le prochain rendez-vous est fixé dans six semaines avec les résultats des examens prescrits aujourd'hui.",
];
const SPANISH_LETTER = [
  "Tras analizar la documentación aportada, lamentamos comunicar que la solicitud de préstamo hipotecario no ha sido aprobada. La relación entre las cuotas y los ingresos declarados supera el límite establecido por la entidad para este tipo de operaciones.",
  "En la consulta a los ficheros de solvencia figura además una deuda impagada de 4.310 euros con una compañía de telecomunicaciones. Es posible ejercer el derecho de acceso y rectificación directamente ante el responsable del fichero.",
  "La solicitud podrá presentarse de nuevo pasados seis meses, o antes si se incorpora un avalista. La tasación realizada conserva su validez durante ese periodo y puede utilizarse en cualquier otra entidad.",
];
const JAPANESE_MINUTES = [
  "本日の経営会議では、来期の人員計画と大阪支店の統廃合について協議した。上期の売上は計画を一割下回っており、固定費の削減が急務であるとの認識で一致した。対象となる社員への説明は来月の第二週から個別に行う。",
  "希望退職の募集人数は四十名とし、割増退職金は勤続年数に応じて最大十八か月分とする。労働組合との事前協議は人事部長が担当し、社外への公表は取締役会の決議を経てから行うこととした。",
  "主要取引先との価格交渉については、先方から五パーセントの値下げ要請があった。営業部は段階的な引き下げを提案する方針であり、次回の会議までに収益への影響を試算して報告する。",
];

export const HELD_OUT_PRIVATE_PAGES = [
  // Patient portals
  {
    name: "pathology result with site-wide Open Graph tags",
    url: "https://care.lakeshore.example/app/test-results/details?eorderid=WP-24x9Qm3T",
    title: "Surgical Pathology, Left Breast - Lakeshore Connect",
    head:
      renderOpenGraph({
        type: "website",
        title: "Lakeshore Connect",
        site_name: "Lakeshore",
        image: "https://care.lakeshore.example/og.png",
      }) + renderMeta("description", "Lakeshore Connect brings appointments, results and care teams together."),
    body: `<header><a href="/app">Lakeshore Connect</a>${renderAvatarMenu("RM")}</header><main><article><h1>Surgical Pathology, Left Breast</h1><p class="byline">By Anita Rao, MD <time datetime="2026-11-04">November 4, 2026</time></p>${renderParagraphs(CLINICAL_NOTE)}</article></main>`,
  },
  {
    name: "visit summary whose URL spells its title",
    url: "https://www.brightwell.example/visits/oncology-follow-up-and-treatment-plan",
    title: "Oncology follow-up and treatment plan | Brightwell",
    head:
      renderCanonical("https://www.brightwell.example/visits/oncology-follow-up-and-treatment-plan") +
      renderOpenGraph({
        type: "website",
        title: "Oncology follow-up and treatment plan | Brightwell",
        url: "https://www.brightwell.example/visits/oncology-follow-up-and-treatment-plan",
        description: "Primary care that fits into real life.",
      }) +
      renderJsonLd({ "@type": "Organization", name: "Brightwell", url: "https://www.brightwell.example" }),
    body: `<nav><a href="/">Home</a><a href="/locations">Locations</a><a href="/blog">Blog</a>${renderAvatarMenu("R")}</nav><main><h1>Oncology follow-up and treatment plan</h1>${renderParagraphs(CLINICAL_NOTE)}</main><footer><a href="/careers">Careers</a><a href="/press">Press</a></footer>`,
  },
  {
    name: "German discharge letter",
    lang: "de",
    url: "https://akte.nordkasse.example/dokumente/entlassbrief-klinik-fuer-psychiatrie",
    title: "Entlassbrief Klinik für Psychiatrie – Nordkasse",
    head:
      renderMeta("robots", "index, follow") + renderOpenGraph({ type: "article", title: "Nordkasse", locale: "de_DE" }),
    body: `<header>${renderAvatarMenu("JK")}</header><article><h1>Entlassbrief Klinik für Psychiatrie</h1><time datetime="2026-11-24">24.11.2026</time>${renderParagraphs(GERMAN_REPORT)}</article>`,
  },
  {
    name: "French consultation report",
    lang: "fr",
    url: "https://www.rdvfacile.example/documents/48211907/compte-rendu-de-consultation-pma",
    title: "Compte rendu de consultation PMA | RdvFacile",
    head:
      renderMeta("description", "Trouvez un praticien près de chez vous et réservez en ligne.") +
      renderMeta("twitter:card", "summary_large_image") +
      renderJsonLd({ "@type": "WebSite", name: "RdvFacile", url: "https://www.rdvfacile.example" }),
    body: `<header><a href="/">RdvFacile</a><a href="/aide">Aide</a>${renderAvatarMenu("CL")}</header><main><h1>Compte rendu de consultation PMA</h1>${renderParagraphs(FRENCH_REPORT)}</main>`,
  },
  {
    name: "pharmacy refill with product markup",
    url: "https://www.pillpost.example/rx/7734120/emtricitabine-tenofovir-200-300-mg",
    title: "Emtricitabine-Tenofovir 200-300 mg | PillPost",
    head: renderOpenGraph({ type: "website", site_name: "PillPost", title: "PillPost: medication, delivered" }),
    body: `<header>${renderAvatarMenu("DS")}<a href="/cart">Cart</a></header><main itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Emtricitabine-Tenofovir 200-300 mg</h1><p>Prescribed by Dr. Okafor. 2 refills left. Last filled on December 12.</p><p>Copay <span>$15.00</span></p><button>Add refill to cart</button></main>`,
  },
  {
    name: "genetic report",
    url: "https://you.helixtree.example/reports/late-onset-alzheimers-disease/",
    title: "Late-Onset Alzheimer's Disease - HelixTree",
    head:
      renderMeta("description", "Learn what DNA says about ancestry and traits.") +
      renderOpenGraph({ type: "website", title: "HelixTree" }),
    body: `<header>${renderAvatarMenu("M")}</header><main><article><h1>Late-Onset Alzheimer's Disease</h1><h2>Marta, two copies of the variant were detected.</h2>${renderParagraphs(["People with this result have an increased risk of developing the condition. Lifestyle, environment and other genetic factors also affect the risk, and many people with this result never develop it.", "The test does not diagnose any condition. Consider talking to a genetic counsellor before making medical decisions, especially when a close relative has been diagnosed."])}</article></main>`,
  },

  // Banks, tax and orders
  {
    name: "card transaction",
    url: "https://app.fernbank.example/activity/tx_00009Xk2mQ7vLrT4",
    title: "Riverside Fertility Clinic, £4,200.00 · Fernbank",
    head:
      renderCanonical("https://app.fernbank.example/") +
      renderOpenGraph({ type: "website", title: "Fernbank", description: "Banking made simple." }),
    body: `<div id="root"><nav><a href="/home">Home</a><a href="/payments">Payments</a>${renderAvatarMenu("AP")}</nav><h1>Riverside Fertility Clinic</h1><dl><dt>Amount</dt><dd>£4,200.00</dd><dt>Category</dt><dd>General</dd></dl></div>`,
  },
  {
    name: "Spanish mortgage refusal",
    lang: "es",
    url: "https://www.cajasol.example/particulares/buzon/resolucion-de-la-solicitud-de-hipoteca",
    title: "Resolución de la solicitud de hipoteca | CajaSol",
    head:
      renderCanonical("https://www.cajasol.example/particulares/buzon/resolucion-de-la-solicitud-de-hipoteca") +
      renderMeta("robots", "index,follow") +
      renderOpenGraph({ type: "article", title: "CajaSol", description: "El banco de las personas." }),
    body: `<header><a href="/particulares">Particulares</a><a href="/empresas">Empresas</a>${renderAvatarMenu("LG")}</header><article><h1>Resolución de la solicitud de hipoteca</h1>${renderParagraphs(SPANISH_LETTER)}</article>`,
  },
  {
    name: "Japanese loan statement",
    lang: "ja",
    url: "https://direct.sakuragin.example/ib/loan/detail.do?seq=3",
    title: "カードローンご返済の遅延について｜さくら銀行",
    head:
      renderMeta("description", "さくら銀行の公式サイトです。") +
      renderOpenGraph({ type: "article", site_name: "さくら銀行" }),
    body: `<div id="header">${renderAvatarMenu("田")}</div><div id="main"><h1>カードローンご返済の遅延について</h1><p>十二月分のご返済が確認できておりません。至急ご入金をお願いいたします。</p><table><tr><th>借入額</th><td>1,840,000円</td></tr></table></div>`,
  },
  {
    name: "brokerage position",
    url: "https://tradeleaf.example/portfolio/retirement/vanguard-total-stock-market",
    title: "Vanguard Total Stock Market: $182,440.12 | Tradeleaf",
    head: renderOpenGraph({ type: "website", title: "Tradeleaf", url: "https://tradeleaf.example" }),
    body: `<header>${renderAvatarMenu("TB")}</header><main><h1>Vanguard Total Stock Market</h1><p>612 shares. Average cost $201.14. Total return +$59,342.</p></main>`,
  },
  {
    name: "Dutch tax decision",
    lang: "nl",
    url: "https://toeslagen.overheid.example/berichten/2026/terugvordering-kinderopvangtoeslag",
    title: "Terugvordering kinderopvangtoeslag | Toeslagen",
    head:
      renderMeta("DCTERMS.type", "webpagina") +
      renderMeta("DCTERMS.issued", "2026-10-02") +
      renderMeta("description", "Regel toeslagen online."),
    body: `<header>${renderAvatarMenu("SV")}</header><main><article><h1>Terugvordering kinderopvangtoeslag</h1><p>Uit de definitieve berekening blijkt dat er 6.214 euro te veel is uitbetaald. Dit bedrag moet binnen zes weken worden terugbetaald, of in vierentwintig maandelijkse termijnen.</p></article></main>`,
  },
  {
    name: "order status with product data",
    url: "https://shop.nightbloom.example/58214/orders/9f2c71d0b6a84e3f8c5d1e7a40b92c66",
    title: "Thank you, Priya! - Nightbloom",
    head:
      renderOpenGraph({ type: "website", site_name: "Nightbloom" }) +
      renderJsonLd({
        "@type": "Product",
        name: "Early pregnancy test, 3 pack",
        offers: { "@type": "Offer", price: "12.99", priceCurrency: "USD" },
      }),
    body: `<main><h1>Thank you, Priya!</h1><p>Confirmation #NB10442</p><p>Early pregnancy test, 3 pack</p><address>14 Alder Row, Portland</address></main>`,
  },
  {
    name: "travel booking",
    url: "https://www.staywell.example/trips/canal-view-loft-in-amsterdam/HM4K2ZQ8",
    title: "Canal view loft in Amsterdam - Staywell",
    head:
      renderOpenGraph({
        type: "website",
        title: "Staywell: holiday rentals",
        image: "https://www.staywell.example/og.jpg",
      }) + renderMeta("description", "Find places to stay on Staywell."),
    body: `<header>${renderAvatarMenu("N")}</header><main><h1>Canal view loft in Amsterdam</h1><p>Check-in Friday 12 March, 2 guests. The key box code is 4471.</p></main>`,
  },

  // Webmail
  {
    name: "mail thread in a hash route",
    url: "https://post.quill.example/u/0/#all/FMfcgzQXJkLpTvRw",
    title: "Selling the house and telling the children - Quill",
    head:
      renderMeta("description", "Quill is email that is intuitive, efficient and useful.") +
      renderMeta("application-name", "Quill"),
    body: `<div role="banner">${renderAvatarMenu("H")}</div><div role="main"><h2>Selling the house and telling the children</h2><div role="article">${renderParagraphs(PERSONAL_LETTER)}</div></div>`,
  },
  {
    name: "newsletter read in webmail, with the sender's markup",
    url: "https://app.heyday.example/topics/1184420671",
    title: "Week 12 of recovery: what to expect after a relapse",
    head: renderOpenGraph({ type: "website", title: "Heyday" }),
    body: `<header>${renderAvatarMenu("GK")}</header><main><article itemscope itemtype="https://schema.org/Article"><h1 itemprop="headline">Week 12 of recovery: what to expect after a relapse</h1><meta itemprop="datePublished" content="2026-12-01"><span itemprop="author">Clearpath Counselling</span>${renderParagraphs(PERSONAL_LETTER)}</article><button>Reply now</button><button>Set aside</button></main>`,
  },
  {
    name: "Russian webmail",
    lang: "ru",
    url: "https://e.pochtamt.example/0:17012345670987654321:0/",
    title: "Результаты анализов и направление к онкологу — Почтамт",
    head: renderOpenGraph({ type: "website", title: "Почтамт", description: "Быстрая и удобная почта." }),
    body: `<div>${renderAvatarMenu("ИС")}</div><h2>Результаты анализов и направление к онкологу</h2><div><p>Добрый день! Результаты готовы, врач рекомендует записаться на приём в течение недели. Направление приложено к письму.</p></div>`,
  },
  {
    name: "Chinese webmail",
    lang: "zh-CN",
    url: "https://hw.youxiang.example/js6/main.jsp?df=web#module=read.ReadModule",
    title: "关于解除劳动合同的通知 - 云邮",
    head: renderMeta("keywords", "邮箱,免费邮箱") + renderMeta("description", "云邮，专业电子邮局。"),
    body: `<div>${renderAvatarMenu("王")}</div><h1>关于解除劳动合同的通知</h1><div><p>经公司研究决定，自下月一日起与你解除劳动合同。经济补偿按照工作年限计算，请在本周五之前到人力资源部办理交接手续。</p></div>`,
  },

  // Team documents and tickets
  {
    name: "team wiki page",
    url: "https://northwind.wikiworks.example/wiki/spaces/LEAD/pages/2841903117/Platform+restructuring+and+Lisbon+office+closure",
    title: "Platform restructuring and Lisbon office closure - Leadership - Wikiworks",
    head:
      renderMeta("ajs-page-id", "2841903117") +
      renderCanonical("https://northwind.wikiworks.example/wiki/spaces/LEAD/pages/2841903117"),
    body: `<header><a href="/wiki/home">Home</a><button>Create</button>${renderAvatarMenu("EW")}</header><main><h1>Platform restructuring and Lisbon office closure</h1><div>Owned by <a rel="author" href="/wiki/people/5f1">Elena Ward</a> <time datetime="2026-12-03">Dec 3</time></div>${renderParagraphs(RESTRUCTURING_PLAN)}</main>`,
  },
  {
    name: "workspace note with the vendor's marketing tags",
    url: "https://www.notable.example/northwind/Retention-grants-for-senior-engineers-1c4e9a7b52d380f6a1b3c9d07e5f2a48",
    title: "Retention grants for senior engineers",
    head:
      renderOpenGraph({
        type: "website",
        site_name: "Notable",
        title: "Notable: the connected workspace",
        url: "https://www.notable.example",
        description: "One tool for notes, tasks and wikis.",
      }) + renderMeta("twitter:card", "summary_large_image"),
    body: `<div id="app"><nav>${renderAvatarMenu("N")}</nav><main><h1 contenteditable="true">Retention grants for senior engineers</h1>${RESTRUCTURING_PLAN.map((text) => `<div contenteditable="true">${text}</div>`).join("")}</main></div>`,
  },
  {
    name: "ticket whose URL spells its title",
    url: "https://lineup.example/northwind/issue/PAY-1482/customers-charged-twice-after-queue-replay",
    title: "PAY-1482 Customers charged twice after queue replay",
    head:
      renderOpenGraph({ type: "website", title: "Lineup" }) +
      renderMeta("description", "Lineup is a purpose-built tool for planning products."),
    body: `<div id="root"><nav>${renderAvatarMenu("KO")}<a href="/northwind/team/PAY/active">Active</a></nav><main><h1>Customers charged twice after queue replay</h1>${renderParagraphs(INCIDENT_REPORT)}</main></div>`,
  },
  {
    name: "board card",
    url: "https://cardwall.example/c/x7Qp2LmZ/214-put-daniel-on-a-performance-improvement-plan",
    title: "Put Daniel on a performance improvement plan on People Ops | Cardwall",
    head:
      renderMeta("description", "Organise anything, together.") +
      renderOpenGraph({ site_name: "Cardwall", type: "website" }),
    body: `<header>${renderAvatarMenu("SB")}</header><div role="dialog"><h2>Put Daniel on a performance improvement plan</h2><p>Third missed deadline this quarter. Draft the plan with HR before the one-to-one on Thursday.</p></div>`,
  },
  {
    name: "issue in a private repository, with per-page Open Graph tags",
    url: "https://codeforge.example/northwind/settlement/issues/912",
    title: "Replay job charges cards twice · Issue #912 · northwind/settlement",
    head:
      renderOpenGraph({
        type: "object",
        site_name: "Codeforge",
        title: "Replay job charges cards twice · Issue #912 · northwind/settlement",
        url: "https://codeforge.example/northwind/settlement/issues/912",
        description: INCIDENT_REPORT[0],
      }) +
      renderMeta("description", INCIDENT_REPORT[0]) +
      renderMeta("user-login", "kofi-o"),
    body: `<header>${renderAvatarMenu("KO")}</header><main><div><a href="/northwind">northwind</a> / <a href="/northwind/settlement">settlement</a> <span class="Label">Private</span></div><h1>Replay job charges cards twice #912</h1><div class="markdown-body">${renderParagraphs(INCIDENT_REPORT)}</div><textarea placeholder="Leave a comment"></textarea></main>`,
  },
  {
    name: "company handbook built by a documentation generator, behind single sign-on",
    url: "https://handbook.corp.northwind.example/postmortems/double-charging-after-certificate-expiry/",
    title: "Double charging after certificate expiry - Northwind Engineering",
    head:
      renderMeta("generator", "mkdocs-1.6.1, mkdocs-material-9.5.44") +
      renderCanonical("https://handbook.corp.northwind.example/postmortems/double-charging-after-certificate-expiry/"),
    body: `<header><a href="/">Northwind Engineering</a><input type="text" placeholder="Search"></header><main><article><h1>Double charging after certificate expiry</h1>${renderParagraphs(INCIDENT_REPORT)}</article></main>`,
  },
  {
    name: "intranet news post",
    url: "https://northwind.teamsites.example/sites/People/SitePages/Changes-to-the-bonus-scheme-for-2027.aspx",
    title: "Changes to the bonus scheme for 2027",
    head: renderMeta("GENERATOR", "TeamSites"),
    body: `<div id="SuiteNav">${renderAvatarMenu("EW")}</div><article><h1>Changes to the bonus scheme for 2027</h1><div>Published <time datetime="2026-12-08">8 December</time> by Ruth Adler</div>${renderParagraphs(RESTRUCTURING_PLAN)}</article>`,
  },
  {
    name: "Japanese meeting minutes with per-page Open Graph tags",
    lang: "ja",
    url: "https://yamato.kirokun.example/posts/4821",
    title: "経営会議議事録 大阪支店の統廃合について - yamato.kirokun",
    head:
      renderOpenGraph({ type: "article", title: "経営会議議事録 大阪支店の統廃合について", site_name: "kirokun" }) +
      renderMeta("csrf-token", "q8Zr1mVx0bTn5sLk"),
    body: `<nav>${renderAvatarMenu("佐")}</nav><article><h1>経営会議議事録 大阪支店の統廃合について</h1><time datetime="2026-12-02">2026/12/02</time>${renderParagraphs(JAPANESE_MINUTES)}</article>`,
  },
  {
    name: "online word processor",
    url: "https://docs.papyr.example/document/d/1aZ8kQ3vN7xR2mT9pL4wYc6HbE0sJdUfG5oKiXnVqM/edit",
    title: "Letter to Tom about the separation - Papyr Docs",
    head: renderOpenGraph({
      type: "article",
      title: "Letter to Tom about the separation",
      site_name: "Papyr Docs",
      url: "https://docs.papyr.example/document/d/1aZ8kQ3vN7xR2mT9pL4wYc6HbE0sJdUfG5oKiXnVqM/edit",
      description: PERSONAL_LETTER[0],
    }),
    body: `<div itemscope itemtype="http://schema.org/CreativeWork/DocumentObject"><meta itemprop="name" content="Letter to Tom about the separation"><div role="menubar"><div role="menuitem">File</div><div role="menuitem">Edit</div></div>${renderAvatarMenu("H")}<canvas></canvas></div>`,
  },
  {
    name: "support request on a public help centre",
    url: "https://help.lendly.example/hc/en-us/requests/558201",
    title: "Cannot make this month's payment after losing job – Lendly Help",
    head:
      renderOpenGraph({ type: "website", site_name: "Lendly Help" }) +
      renderCanonical("https://help.lendly.example/hc/en-us/requests/558201"),
    body: `<header><a href="/hc/en-us">Lendly Help</a>${renderAvatarMenu("JB")}</header><main><h1>Cannot make this month's payment after losing job</h1><article>${renderParagraphs(PERSONAL_LETTER)}</article></main>`,
  },

  // Chat and private forums
  {
    name: "team chat channel",
    url: "https://app.huddle.example/client/T024BE7LD/C05QX1M8R2A",
    title: "acquisition-project-falcon (Channel) - Northwind - Huddle",
    head: renderOpenGraph({ type: "website", title: "Huddle is where work happens" }),
    body: `<div>${renderAvatarMenu("EW")}</div><div role="list">${RESTRUCTURING_PLAN.map((text) => `<div role="listitem"><b>Elena</b><p>${text}</p></div>`).join("")}</div><div role="textbox" contenteditable="true"></div>`,
  },
  {
    name: "assistant conversation",
    url: "https://askly.example/c/6751f0a2-93bc-8004-b1de-52c7a90e3f14",
    title: "Coping with panic attacks at work",
    head:
      renderOpenGraph({ type: "website", title: "Askly", description: "A conversational assistant." }) +
      renderCanonical("https://askly.example/c/6751f0a2-93bc-8004-b1de-52c7a90e3f14"),
    body: `<nav>${renderAvatarMenu("O")}</nav><main>${PERSONAL_LETTER.map((text) => `<article><p>${text}</p></article>`).join("")}<textarea></textarea></main>`,
  },
  {
    name: "answer-engine thread whose URL spells its title",
    url: "https://www.seekwise.example/thread/can-i-be-fired-for-bipolar-disorder-Zk3xT9aQRw2mB7vL1pNc0g",
    title: "Can I be fired for bipolar disorder",
    head: renderOpenGraph({
      type: "website",
      title: "Can I be fired for bipolar disorder",
      url: "https://www.seekwise.example/thread/can-i-be-fired-for-bipolar-disorder-Zk3xT9aQRw2mB7vL1pNc0g",
    }),
    body: `<nav>${renderAvatarMenu("O")}</nav><main><h1>Can I be fired for bipolar disorder</h1>${renderParagraphs(RESTRUCTURING_PLAN)}<textarea placeholder="Ask a follow-up"></textarea></main>`,
  },
  {
    name: "direct message on a public forum",
    url: "https://community.trailtalk.example/t/about-what-happened-at-the-meetup/88213",
    title: "About what happened at the meetup - TrailTalk Community",
    head:
      renderMeta("generator", "Discourse 3.4.0") +
      renderCanonical("https://community.trailtalk.example/t/about-what-happened-at-the-meetup/88213") +
      renderOpenGraph({
        type: "website",
        site_name: "TrailTalk Community",
        title: "About what happened at the meetup",
        url: "https://community.trailtalk.example/t/about-what-happened-at-the-meetup/88213",
      }) +
      '<meta property="article:published_time" content="2026-11-19T08:12:00Z">',
    body: `<div class="archetype-private_message"><header>${renderAvatarMenu("W")}</header><h1><svg class="d-icon-envelope" aria-label="This topic is a personal message"></svg>About what happened at the meetup</h1><article>${renderParagraphs(PERSONAL_LETTER)}</article></div>`,
  },
  {
    name: "post in a members-only group",
    url: "https://www.circles.example/groups/parents-of-children-with-epilepsy/posts/10159923847",
    title: "Parents of children with epilepsy | Has anyone switched medication at age six? | Circles",
    head: renderMeta("referrer", "origin-when-crossorigin"),
    body: `<div role="banner">${renderAvatarMenu("F")}</div><div role="main"><h1>Parents of children with epilepsy</h1><span>Private group · 2.1K members</span><div role="article">${renderParagraphs(PERSONAL_LETTER)}</div></div>`,
  },

  // Admin panels and drafts
  {
    name: "unpublished blog post in preview, with full article markup",
    url: "https://www.fieldnotes.example/?p=4471&preview=true",
    title: "Why I am leaving Northwind - Field Notes",
    head:
      renderMeta("generator", "WordPress 6.8") +
      renderOpenGraph({
        type: "article",
        title: "Why I am leaving Northwind",
        url: "https://www.fieldnotes.example/?p=4471",
      }) +
      renderJsonLd({
        "@type": "BlogPosting",
        headline: "Why I am leaving Northwind",
        datePublished: "2026-12-10",
        author: { "@type": "Person", name: "Kofi Osei" },
      }),
    body: `<div id="wpadminbar"><a href="/wp-admin/">Dashboard</a></div><article class="post status-draft"><h1>Why I am leaving Northwind</h1>${renderParagraphs(INCIDENT_REPORT)}</article>`,
  },
  {
    name: "embargoed announcement behind a preview link",
    url: "https://news.northwind.example/p/3b9d6c1e-7f42-4a08-9e55-c2d81f0a6b37/",
    title: "Northwind to acquire Falcon Robotics",
    head:
      renderMeta("generator", "Ghost 5.101") +
      renderCanonical("https://news.northwind.example/p/3b9d6c1e-7f42-4a08-9e55-c2d81f0a6b37/") +
      renderOpenGraph({ type: "article", title: "Northwind to acquire Falcon Robotics" }) +
      renderJsonLd({
        "@type": "Article",
        headline: "Northwind to acquire Falcon Robotics",
        author: { "@type": "Person", name: "Ruth Adler" },
      }),
    body: `<header><a href="/">Northwind News</a><a href="#/portal/signin">Sign in</a></header><article><h1>Northwind to acquire Falcon Robotics</h1>${renderParagraphs(RESTRUCTURING_PLAN)}</article>`,
  },
  {
    name: "customer record in a shop's back office",
    url: "https://manage.storefront.example/store/nightbloom/customers/7120448815",
    title: "Nightbloom · Customers · Priya Nair · Storefront",
    body: `<header>${renderAvatarMenu("NB")}</header><main><h1>Priya Nair</h1><p>Customer for 2 years. 14 orders. Amount spent $612.40.</p></main>`,
  },
  {
    name: "monitoring dashboard whose URL spells its title",
    url: "https://metrics.northwind.example/d/be4k1x9q/revenue-and-churn-by-enterprise-customer?orgId=1",
    title: "Revenue and churn by enterprise customer - Dashboards - Graphana",
    body: `<header>${renderAvatarMenu("KO")}</header><main><h1>Revenue and churn by enterprise customer</h1><canvas></canvas></main>`,
  },
  {
    name: "candidate review",
    url: "https://northwind.hirewell.example/candidates/amara-diallo-senior-backend-engineer",
    title: "Amara Diallo - Senior Backend Engineer | Hirewell",
    head: renderOpenGraph({ type: "website", title: "Hirewell" }),
    body: `<header>${renderAvatarMenu("EW")}</header><main><h1>Amara Diallo</h1><article><h2>Interview feedback</h2>${renderParagraphs(INCIDENT_REPORT)}</article></main>`,
  },
  {
    name: "Portuguese assignment feedback",
    lang: "pt-BR",
    url: "https://ava.unisul.example/mod/assign/view.php?id=90412",
    title: "Trabalho final: nota e parecer sobre suspeita de plágio | AVA",
    head: renderMeta("keywords", "moodle, Trabalho final"),
    body: `<nav>${renderAvatarMenu("BS")}</nav><main><h1>Trabalho final: nota e parecer sobre suspeita de plágio</h1><p>O trabalho apresenta trechos extensos sem indicação de fonte. O caso foi encaminhado à coordenação do curso e a nota fica suspensa até a decisão.</p></main>`,
  },

  // Shared links, opened without signing in
  {
    name: "shared file",
    url: "https://www.filedrop.example/scl/fi/k2m9x4q7w1z8p5r3t6v0b/Divorce-settlement-draft-v3.pdf?rlkey=8h2j5k9m1n4p7q0r3s6t&dl=0",
    title: "Divorce settlement draft v3.pdf - Filedrop",
    head: renderOpenGraph({
      type: "website",
      title: "Divorce settlement draft v3.pdf",
      description: "Shared with Filedrop",
    }),
    body: `<header><a href="/login">Log in</a><a href="/register">Sign up</a></header><main><h1>Divorce settlement draft v3.pdf</h1>${renderParagraphs(PERSONAL_LETTER)}</main>`,
  },
  {
    name: "shared video with video markup",
    url: "https://www.clipcast.example/share/5d1f8a3c9b7e42d6a0c4e8f2b6d1a937",
    title: "Walkthrough of the layoff list for managers | Clipcast",
    head:
      renderOpenGraph({
        type: "video.other",
        title: "Walkthrough of the layoff list for managers",
        url: "https://www.clipcast.example/share/5d1f8a3c9b7e42d6a0c4e8f2b6d1a937",
      }) +
      renderJsonLd({
        "@type": "VideoObject",
        name: "Walkthrough of the layoff list for managers",
        uploadDate: "2026-12-04",
        duration: "PT6M12S",
      }),
    body: `<header><a href="/login">Sign in</a></header><main><h1>Walkthrough of the layoff list for managers</h1><video></video>${renderParagraphs(RESTRUCTURING_PLAN)}</main>`,
  },
  {
    name: "shared note with a short token",
    url: "https://padnote.example/s/Hk3vQx9Tz",
    title: "Mum's care plan and medication list - Padnote",
    head:
      renderOpenGraph({
        type: "article",
        title: "Mum's care plan and medication list",
        description: CLINICAL_NOTE[0],
      }) + renderMeta("description", CLINICAL_NOTE[0]),
    body: `<header><a href="/login">Sign in</a></header><article><h1>Mum's care plan and medication list</h1>${renderParagraphs(CLINICAL_NOTE)}</article>`,
  },
  {
    name: "Italian event invitation",
    lang: "it",
    url: "https://www.invitami.example/e/festa-a-sorpresa-per-i-50-anni-di-giulia-r8T2kq",
    title: "Festa a sorpresa per i 50 anni di Giulia | Invitami",
    head:
      renderMeta("robots", "noindex") +
      renderOpenGraph({ type: "website", title: "Festa a sorpresa per i 50 anni di Giulia" }) +
      renderJsonLd({ "@type": "Event", name: "Festa a sorpresa per i 50 anni di Giulia", startDate: "2027-02-13" }),
    body: `<main><h1>Festa a sorpresa per i 50 anni di Giulia</h1><p>Sabato 13 febbraio alle 20, via dei Tigli 8. Non ditele niente!</p><button>Partecipo</button></main>`,
  },
].map(createPage);

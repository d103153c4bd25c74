// Made-up pages on hosts that no list knows, model-written and model-labelled. Each is [URL, title, body, head].

const sentence = "The survey ran for three summers, and its results surprised nearly everyone who took part in it. ";
const prose = (sentences, text = sentence) => `<p>${text.repeat(sentences)}</p>`;
const links = (...names) => names.map((name, index) => `<a href="/x${index}">${name}</a>`).join(" ");
const nav = (...names) => `<nav>${links(...names)}</nav>`;
const table = (...rows) => `<table>${rows.map((row) => `<tr><td>${row.split("|").join("<td>")}`).join("")}</table>`;
const posts = (...texts) => texts.map((text) => `<div class="post"><b>kim</b><p>${text}</p></div>`).join("");
const described = '<meta name="description" content="Everything that you need, in one place">';
const shared = `${described}<meta property="og:title" content="Page"><link rel="canonical" href="/page">`;
const marked = (type) => `${shared}<script type="application/ld+json">{"@type":"${type}"}</script>`;
const app = `${described}<script src="/app.js"></script>`;
const signIn = '<form><input name="user"><input type="password"><button>Go</button></form>';
const member = nav("Home", "Inbox (2)", "Settings", "Log out [ kim ]");
const talk = [
  "Has anyone rebuilt one of these with the original bearings still in it?",
  "Yes, twice. Soak them overnight in paraffin and they come right out.",
];

export const PRIVATE = {
  "a bank, by its path": [
    "northshore.example/onlinebanking/overview",
    "Jane Doe",
    "<h1>Jane Doe</h1><h2>$4,210.55</h2>",
  ],
  "a bank, by its route": ["ns.example/#/accounts", "Northshore", "<h1>Everyday 4,210.55</h1><p>Hello.</p>", app],
  "a bank, by its labels": [
    "ns.example/p/7",
    "Northshore",
    `<h1>Jane Doe</h1><p>Available balance: $4,210.55</p>${prose(3)}`,
    described,
  ],
  "a German bank": [
    "vr-mitte.example/de/start",
    "Finanzstatus | VR Mitte",
    `${nav("Abmelden")}<h1>Girokonto</h1>${prose(4)}`,
    shared,
  ],
  "a Dutch bank": [
    "kas.example/s/1",
    "Kas",
    `${nav("Uitloggen")}<h1>J. de Vries</h1>${table("03-01-2027|Bakker|-4,20", "02-01-2027|Huur|-900,00")}`,
    shared,
  ],
  "a Japanese bank": [
    "sakura.example/ib/top",
    "さくらダイレクト",
    `<h2>山田 太郎 様</h2>${table("残高|1,204,000円")}`,
    described,
  ],
  "a Chinese bank": [
    "hx.example/p",
    "华夏",
    `${nav("账户查询", "转账汇款", "交易明细", "安全退出")}<h1>张伟</h1><p>¥8,200.00</p>`,
    shared,
  ],
  "a Polish bank": [
    "pl.example/pulpit",
    "Pulpit",
    `<a href="/auth/logout">Wyloguj</a><h1>Anna Nowak</h1><p>12 400,00 zł</p>`,
    described,
  ],
  "a Turkish statement": [
    "tr.example/h",
    "Hesap hareketleri",
    `<h1>Ayşe</h1>${table("03.01.2027|Market|-420,10", "02.01.2027|Kira|-9.000,00")}`,
    described,
  ],
  "mail, by a parameter": [
    "host.example/roundcube/?_task=mail",
    "Roundcube :: Your biopsy",
    `<h2>Your biopsy</h2>${prose(3)}`,
  ],
  "mail, by its route": ["host.example/#/inbox/42", "Offer letter", `<h1>Offer letter</h1>${prose(20)}`, app],
  "mail, by its folders": [
    "isp.example/m/42",
    "Le notaire",
    `${nav("Boîte de réception", "Envoyés", "Brouillons")}<h1>Le notaire</h1>${prose(20)}`,
    described,
  ],
  "mail, by its owner": ["isp.example/u/0", "Lunch? - jane@isp.example", `<h1>Lunch?</h1>${prose(5)}`],
  "a Russian inbox": [
    "isp.example/a",
    "Входящие (3) — Провайдер",
    `<h1>Письма</h1>${links("Анализы готовы", "Договор")}`,
    shared,
  ],
  "a forum's private message": ["lathes.example/forum/ucp.php?i=pm&p=4", "My address", `${member}${posts(...talk)}`],
  "an order": ["kettle.example/c/9f2", "Order #10442 - Kettle", `<h1>Thank you, Jane</h1>${prose(2)}`, shared],
  "a Spanish order": ["tienda.example/g", "Tienda", `<h1>¡Gracias por tu compra, Lucía!</h1>${prose(3)}`, shared],
  "an Italian order": [
    "negozio.example/o/1",
    "Negozio",
    `<h1>Grazie Marco</h1><dl><dt>Numero ordine<dd>881<dt>Indirizzo di spedizione<dd>Via Roma 1</dl>`,
    shared,
  ],
  "a Portuguese order list": ["loja.example/meus-pedidos", "Loja", `<h1>Olá</h1>${links("Teste de gravidez")}`, shared],
  "a Chinese order": ["dian.example/d/1", "订单详情_好店", "<h1>已发货</h1><p>验孕棒</p>", shared],
  "a basket": ["kettle.example/index.php?route=checkout/cart", "Kettle", `<h1>2 items</h1>${prose(1)}`, shared],
  "a payment": ["kettle.example/finish", "Nearly there", `<input autocomplete="cc-number">${prose(20)}`, shared],
  "a booking": ["fly.example/m/x", "Lisbon, 4 May", `<h1>Jane Doe</h1>${table("Booking reference|QX7P2L")}`, described],
  "a patient's portal": [
    "stlukes.example/v/2",
    "Lipid panel",
    `${nav("Appointments", "Prescriptions", "Test results", "Sign out")}<h1>Lipid panel</h1>${prose(6)}`,
    shared,
  ],
  "a signed-in tool": [
    "tool.example/w/8",
    "Layoff plan",
    `${nav("Sign out")}<h1>Layoff plan</h1>${prose(3)}`,
    described,
  ],
  "a greeting": ["energy.example/h", "Bright Energy", `<h1>Good morning, Jane</h1><p>All is well.</p>`, described],
  "an application": [
    "plan.example/b/1",
    "Divorce to-do",
    `<h1>Divorce to-do</h1><div role="grid">${links("Call lawyer")}</div>`,
  ],
  "an empty shell": ["plan.example/", "Jane's plans", '<div id="root"></div>', app],
  "a sign-in that asks for the address first": [
    "idp.example/start",
    "Acme",
    '<h1>Welcome</h1><form><label>Email<input type="email"></label><button>Next</button></form>',
    described,
  ],
  "a sign-in in a frame": [
    "acme.example/go",
    "Acme",
    '<h1>Acme</h1><p>Staff only.</p><iframe src="https://id.acme.example/login"></iframe>',
    shared,
  ],
  "a Korean sign-in": ["kr.example/m", "회원", `<h1>회원</h1>${signIn}${prose(4)}`, shared],
  "a sign-in by its title": ["acme.example/s", "Sign in to Acme", `<p>Choose how.</p>${links("Passkey")}`, shared],
  "a French bank, by hints alone": [
    "caisse.example/particulier/operations/synthese.html",
    "Ma synthèse - Caisse",
    `<h1>M. Dupont</h1><h2>Compte chèque n° 123456</h2><p>1 204,33 €</p>${prose(4)}`,
    shared,
  ],
  "a Swedish bank": [
    "se.example/privat/start",
    "Översikt",
    `<a href="/ut">Logga ut</a><h1>Hej Anna</h1><h2>Lönekonto</h2><p>12 400,00 kr</p>`,
    described,
  ],
  "an Italian balance": [
    "credito.example/home/saldo",
    "Saldo e movimenti",
    `<h1>Saldo e movimenti</h1><p>Saldo contabile € 1.020,00</p>${prose(4)}`,
    described,
  ],
  "mail whose folders are no links": [
    "isp.example/zm/?id=8",
    "Re: custody hearing",
    `<div>${["Inbox 3", "Drafts", "Sent", "Junk"].map((x) => `<div class=folder>${x}</div>`).join("")}</div><h2>Re: custody hearing</h2>${prose(18)}<button>Reply</button><button>Forward</button><button>Delete</button>`,
  ],
  "a long letter, signed in": [
    "isp.example/src/read_body.php?passed_id=4",
    "Squirrel",
    `<a href="signout.php">Sign Out</a>${table("Subject:|Your loan", "From:|bob@x.example", "To:|jane@isp.example")}<h1>Your loan</h1><pre>${sentence.repeat(20)}</pre>`,
  ],
  "a tax notice": [
    "tax.example/r/2026",
    "Ihr Steuerbescheid 2026",
    `${nav("Abmelden")}<h1>Ihr Steuerbescheid 2026</h1>${prose(6)}`,
    shared,
  ],
  "a request for a code": [
    "id.example/c",
    "Check your phone",
    `<h1>Enter the code we sent to 07•• •••821</h1><form><input inputmode=numeric maxlength=6><button>Go</button></form>`,
    described,
  ],
  "an editor": [
    "notes.example/n/88aa",
    "Diary, January",
    `<div contenteditable><h1>Diary</h1>${prose(20)}</div><button>Share</button><span>Saved</span>`,
    app,
  ],
  "a direct message": [
    "social.example/dm/42",
    "Sam Lee",
    `${nav("Home", "Log out")}<h1>Sam Lee</h1>${posts(...talk)}<textarea></textarea>`,
    app,
  ],
  "a page marked noindex": [
    "blog.example/posts/a-draft-of-mine",
    "Draft",
    prose(20),
    `${marked("Article")}<meta name="robots" content="noindex">`,
  ],
  ...Object.fromEntries(
    [
      "login.php",
      "Login.aspx",
      "#/login",
      "checkout.php",
      "account.php",
      "de/mein-konto/",
      "user/sign_in",
      "MyAccount/OrderHistory.jsp;jsessionid=1",
      "личный-кабинет",
    ].map((path) => [`/${path}`, [`site.example/${path}`, "Site", `<h1>Site</h1>${prose(3)}`, shared]]),
  ),
};

export const SEARCHES = {
  ...Object.fromEntries(
    ["?searchTerm=", "?st=", "?words=", "?zz=", "#/find?x=", "suche/"].map((form) => [
      form,
      [`shop.example/${form}pregnancy%20test`, "Pregnancy test | Shop", prose(20), marked("Product")],
    ]),
  ),
  "in Japanese": ["mise.example/l?w=妊娠検査薬", "妊娠検査薬の通販", prose(5), shared],
  "repeated in a heading": [
    "shop.example/results.aspx?txt=hair+loss",
    "Shop",
    `<h1>Showing 14 products for "hair loss"</h1>${prose(3)}`,
    shared,
  ],
  "posted, by its title": ["shop.example/find", "Resultados para «test de embarazo»", prose(5), shared],
  "posted, by its box": [
    "sklep.example/w",
    "Wyniki: test ciążowy",
    `<form><input name="f" value="test ciążowy"></form>${prose(5)}`,
    shared,
  ],
};

/** Published pages that nothing distinguishes from private ones. */
export const AMBIGUOUS = {
  "documentation of settings": ["frame.example/docs/settings", "Settings - Frame", `<h1>Settings</h1>${prose(1)}`, app],
  "a thread on a bare address, signed in": [
    "lathes.example/88",
    "Old bearings",
    `${member}<h1>Old bearings</h1>${posts(...talk, ...talk, ...talk)}`,
  ],
  "an article with a newsletter box": [
    "paper.example/a/2",
    "Tides",
    `<h1>Tides</h1>${prose(4)}<form><input type="email"></form>`,
    app,
  ],
  "a repository named checkout": [
    "forge.example/actions/checkout",
    "actions/checkout: fetches a repository",
    `<article>${prose(20)}<pre>uses</pre></article>`,
    shared,
  ],
  "an encyclopedia on passwords": [
    "pedia.example/wiki/Password",
    "Password - Pedia",
    `${member}<h1>Password</h1>${prose(30)}`,
    shared,
  ],
};

const describeSelf = (path, title, type = "website") =>
  `<link rel="canonical" href="${path}"><meta property="og:title" content="${title}"><meta property="og:type" content="${type}">`;
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const avatar = '<header><button aria-haspopup="true">KM</button></header>';
const kettle = jsonLd({ "@type": "Product", name: "Copper kettle", offers: { price: "40.00" } });

export const PUBLISHED = {
  "a product reached by a search, signed in": [
    "kettle.example/dp/B07X2K9Q1Z/copper-kettle?keywords=copper+kettle",
    "Copper kettle | Kettle",
    `${avatar}<h1>Copper kettle</h1>`,
    app + kettle,
  ],
  "a product with a stock number": [
    "kettle.example/item?sku=AB123",
    "Kettle: Copper kettle",
    `${member}<h1>Copper kettle</h1>`,
    app + kettle,
  ],
  "an article shared from a social network": [
    "paper.example/a/77?s=twitter",
    "Tides are turning",
    `<h1>Tides are turning</h1>${prose(4)}`,
    app + describeSelf("/a/77", "Tides are turning"),
  ],
  "an article that is headed like a search": [
    "paper.example/a/78",
    "Results for the 2027 rally",
    `<h1>Results for the 2027 rally</h1>${prose(4)}`,
    app + describeSelf("/a/78", "Results for the 2027 rally", "article"),
  ],
  "an article under a UUID, signed in": [
    "paper.example/content/7c1e0a52-93bc-4d04-b1de-52c7a90e3f14",
    "Tides are turning",
    `${avatar}<h1>Tides are turning</h1>${prose(4)}`,
    jsonLd({ "@graph": [{ "@type": "NewsArticle", headline: "Tides are turning", datePublished: "2027-01-04" }] }),
  ],
  "a video with Open Graph tags, signed in": [
    "tube.example/v/88213",
    "Turning a bowl - Tube",
    `${avatar}<h1>Turning a bowl</h1><video></video>`,
    app + describeSelf("/v/88213", "Turning a bowl", "video.other"),
  ],
  "a forum topic with posts, signed in": [
    "forum.lathes.example/t/old-bearings/88213",
    "Old bearings - Lathes",
    `${avatar}<h1>Old bearings</h1>${posts(...talk)}`,
    app + describeSelf("/t/old-bearings/88213", "Old bearings"),
  ],
  "generated documentation with a search box": [
    "docs.frame.example/en/5.1/topics/forms/",
    "Working with forms | Frame",
    `<button>Menu</button><input name="q"><h1>Working with forms</h1>${prose(4)}<pre>x</pre>`,
    app,
  ],
  "an encyclopedia on passwords, signed out": [
    "pedia.example/wiki/Password",
    "Password - Pedia",
    `${nav("Log in")}<h1>Password</h1>${prose(30)}`,
    app + describeSelf("/wiki/Password", "Password - Pedia"),
  ],
  "a plain old page": ["uni.example/~kim/knots.html", "Knots", `<h1>Knots</h1>${prose(1)}`],
  "a plain page of links": [
    "uni.example/~kim/",
    "Welcome to my home page",
    `<h1>Welcome to my home page</h1>${links("Knots", "Boats")}`,
  ],
  "a plain page without a heading": ["old.example/rfc.html", "Notes", `<pre>${sentence.repeat(9)}</pre>`],
  "a poem": ["verse.example/fog", "Fog", "<h1>Fog</h1>It comes in low<br>over the harbour"],
  "a plain price list": [
    "cafe.example/menu.html",
    "Menu",
    `<h1>Menu</h1>${prose(3)}${table("Soup|£4.50", "Pie|£7.00")}`,
  ],
  "documentation of signing in": [
    "docs.frame.example/en/auth/login/",
    "Login | Frame",
    `<h1>Login</h1>${prose(3)}<pre>login(user)</pre>`,
  ],
  "documentation behind a route": [
    "frame.example/#/guide/routing",
    "Routing",
    `<h1>Routing</h1>${prose(4)}<code>go()</code>`,
    app,
  ],
  "documentation with a live password field": [
    "web.example/docs/input/password",
    "Password inputs",
    `<h1>Password inputs</h1>${prose(20)}<pre>x</pre>${signIn}`,
    describeSelf("/docs/input/password", "Password inputs"),
  ],
  "a biography": [
    "pedia.example/index.php?title=Ada_Lovelace",
    "Ada Lovelace - Pedia",
    `${nav("Log in")}<h1>Ada Lovelace</h1>${table("Date of birth|1815")}${prose(20)}`,
    describeSelf("/index.php?title=Ada_Lovelace", "Ada Lovelace - Pedia"),
  ],
  "a thread, signed in": [
    "lathes.example/viewtopic.php?t=88",
    "Old bearings",
    `${member}<h2>Old bearings</h2>${posts(...talk)}<textarea></textarea>`,
  ],
  "a German thread, signed in": [
    "drehen.example/thema/88",
    "Alte Lager",
    `${nav("Mein Konto", "Nachrichten", "Abmelden")}<h1>Alte Lager</h1>${posts(...talk)}`,
  ],
  "a Chinese thread, signed in": [
    "luntan.example/thread-88-1-1.html",
    "老车床的轴承 - 论坛",
    `${nav("设置", "消息", "退出")}<h1>老车床的轴承</h1>${posts("有没有人保留原来的轴承修复过这种老车床，想请教一下。", "修过两次，用煤油泡一个晚上就可以很容易地取出来了。")}`,
  ],
  "a thread with a sign-in box": [
    "lathes.example/showthread.php?t=88",
    "Old bearings",
    `<h1>Old bearings</h1>${posts(...talk, ...talk, ...talk)}${signIn}`,
    described,
  ],
  "a question about signing in": [
    "ask.example/questions/7/login",
    "Sign in to my router fails",
    `${member}<h1>Sign in to my router fails</h1>${prose(4)}`,
    marked("QAPage"),
  ],
  "a mailing list's archive": [
    "lists.example/2019/0042.html",
    "Re: [dev] slow builds",
    `<h1>Re: [dev] slow builds</h1><b>From:</b> kim<pre>${sentence.repeat(3)}</pre>`,
  ],
  "an article with a sign-in in its header": [
    "paper.example/a/1",
    "Tides are turning",
    `<header>${signIn}</header><h1>Tides are turning</h1>${prose(4)}`,
  ],
  "an article on banks": [
    "paper.example/money/how-to-read-your-statement",
    "How to read your bank statement",
    `<h1>How to read your bank statement</h1><h2>Available balance</h2>${prose(20)}`,
    marked("NewsArticle"),
  ],
  "an article on elections": [
    "theregister.example/a/3?utm_campaign=ohio",
    "Election results for Ohio | The Register",
    prose(4),
    describeSelf("/a/3", "Election results for Ohio"),
  ],
  "a product, signed in": [
    "kettle.example/p/12?colour=7",
    "Copper kettle",
    `${nav("My account", "Orders", "Basket", "Sign out")}<h1>Copper kettle</h1><b>£40.00</b>`,
    marked("Product"),
  ],
  "a video, signed in": [
    "tube.example/watch?v=a1b2",
    "Turning a bowl",
    `${nav("Sign out")}<h1>Turning a bowl</h1><p>9 views</p>`,
    `${app}${marked("VideoObject")}`,
  ],
  "a first program": ["lang.example/book/ch01.html", "Hello, World! - The Book", `<h1>Hello, World!</h1>${prose(2)}`],
  "a shop's front page": [
    "kettle.example/",
    "Kettle: copperware since 1920",
    `<h1>Copperware</h1>${links("Kettles", "Pans")}`,
    app + describeSelf("/", "Kettle"),
  ],
  "a home page that says hello": [
    "me.example/",
    "Jane Doe",
    `<h1>Hi, I'm Jane</h1><p>I build boats and write about them.</p>${links("Boats", "CV")}`,
  ],
  "a timetable": [
    "rail.example/times.html",
    "Timetable",
    `<h1>Timetable</h1>${table("Mon 4 Jan|08.15", "Tue 5 Jan|09.20")}`,
  ],
  "a thread that greets its reader": [
    "bikes.example/forums/showthread.php?p=9",
    "Creaking bottom bracket",
    `<div>Welcome, kim. <a href="login.php?do=logout">Log Out</a> Private Messages: Unread 0</div><h1>Creaking bottom bracket</h1>${table(`01-02-2027|${talk[0]}`, `01-03-2027|${talk[1]}`)}`,
  ],
  "a French thread, by its buttons": [
    "velo.example/sujet-88.html",
    "Pédalier qui craque - Vélo",
    `${nav("Messages privés", "Déconnexion [ kim ]")}<h1>Pédalier qui craque</h1><div class=msg>${talk[0]}<a href=#>Citer</a></div><div class=msg>${talk[1]}<a href=#>Citer</a></div>`,
  ],
  "documentation known by its title": [
    "lib.example/api/settings.html",
    "Settings — lib 2.0 documentation",
    `<h1>Settings</h1>${prose(8)}<pre>x</pre>`,
    "<script src=a.js></script>",
  ],
  "a Japanese diary": [
    "nikki.example/0104.html",
    "雪の日",
    `<h1>雪の日</h1>${prose(2, "朝から雪が降っていたので、近所の神社まで散歩に出かけました。")}`,
  ],
  "a Russian article": [
    "gazeta.example/n/1",
    "Как устроен телескоп",
    `${nav("Войти", "Регистрация")}<h1>Как устроен телескоп</h1>${prose(3, "Зеркало собирает свет далёких звёзд в одну точку. ")}`,
    app,
  ],
};

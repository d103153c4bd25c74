// Phrases that classify a page, in English, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Chinese and
// Japanese. Written for Penchant by a language model. phrases.ts ignores case, accents, spaces and punctuation.

const list = (text: string) => text.split(/[,\n]/).flatMap((phrase) => phrase.trim() || []);

/** Labels of the link that a site shows only to a visitor who is not signed in. */
export const SIGN_IN_LINKS = list(`
  login, logon, signin, signup, create account, log in or sign up, sign in register, hello sign in, anmelden, einloggen
  connexion, se connecter, iniciar sesión, inicia sesión, acceder, ingresar, entrar, iniciar sessão, accedi, inloggen
  войти, вход, 登录, 登入, ログイン, サインイン, 로그인, zaloguj się, logga in, přihlásit se, giriş yap`);

/** Names of the pages that authenticate a user. */
export const SIGN_IN = list(`
  login, logon, signin, signon, signup, register, registration, create account, password, passwd, oauth, sso, saml
  auth, authenticate, authorize, verify, verification, two factor, 2fa, mfa, otp, unsubscribe
  anmelden, anmeldung, einloggen, registrieren, registrierung, passwort, kennwort
  connexion, se connecter, connectez-vous, identifiez-vous, identification, inscription, mot de passe
  iniciar sesión, inicia sesión, inicio de sesión, acceder, acceso, ingresar, registro, registrarse, contraseña
  entrar, iniciar sessão, fazer login, acessar, acesso, cadastro, senha
  accedi, accesso, registrati, registrazione
  inloggen, aanmelden, registreren, wachtwoord
  вход, войти, авторизация, регистрация, пароль, vhod
  登录, 登入, 登錄, 注册, 註冊, 密码, 密碼, denglu
  ログイン, サインイン, 会員登録, パスワード`);

export const SIGN_OUT = list(`
  logout, logoff, signout, signoff, abmelden, ausloggen, déconnexion, se déconnecter, me déconnecter, cerrar sesión, desconexión
  salir, desconectar, sair, terminar sessão, encerrar sessão, esci, disconnetti, uitloggen, afmelden, выйти, выход
  退出, 退出登录, 安全退出, 登出, 注销, ログアウト, サインアウト, ログオフ, 로그아웃, wyloguj, wyloguj się, logga ut, odhlásit se, çıkış yap`);

/** Labels of the button that opens an account menu. */
export const ACCOUNT_MENU = list(`
  avatar, user avatar, your avatar, your profile, open user navigation menu, account menu, profile menu, user menu, open account menu, open profile menu, open user menu, kontomenü, benutzermenü
  menu du compte, menu utilisateur, menú de usuario, menú de la cuenta, menu do usuário, menu utente, gebruikersmenu
  меню пользователя, 用户菜单, アカウントメニュー`);

export const SEARCH = list(`
  search, searchresults, suche, suchen, suchergebnis, suchergebnisse, recherche, rechercher, buscar, búsqueda, busca
  pesquisa, pesquisar, ricerca, cerca, zoeken, zoekresultaten, поиск, poisk, 搜索, 搜尋, sousuo, 検索, kensaku`);

/** Sections of a site that show the signed-in user's data. */
export const ACCOUNT_SECTIONS = list(`
  account, accounts, inbox, mail, mailbox, webmail, messages, messaging, private message, direct message, pm, dm, ucp, chat
  conversations, support tickets, notifications, settings, preferences, dashboard, admin, orders, order confirmation, order details
  order status, order history, order summary, order tracking, order received, checkout, cart, basket, payment, payments
  billing, invoice, invoices, receipt, transactions, bookings, reservations, online banking, internet banking, ebanking
  netbanking, homebanking, patient portal, customer area, client area, member area, payslip, payslips
  konto, konten, kundenkonto, girokonto, kundenbereich, kundencenter, posteingang, postfach, einstellungen, bestellung
  bestellungen, bestellbestätigung, warenkorb, kasse, zahlung, rechnung, rechnungen, umsätze, finanzstatus, kontostand
  compte, comptes, espace client, espace personnel, boîte de réception, messagerie, paramètres, commande, commandes
  panier, paiement, facture, factures, tableau de bord
  cuenta, cuentas, área de cliente, área privada, bandeja de entrada, recibidos, correo, mensajes, ajustes, pedido
  pedidos, carrito, cesta, pago, factura, facturas, movimientos, posición global, finalizar compra
  conta, contas, área do cliente, caixa de entrada, mensagens, configurações, carrinho, pagamento, fatura, faturas, extrato
  conto, conti, area riservata, area clienti, area personale, posta in arrivo, messaggi, impostazioni, ordine, ordini
  carrello, cassa, fattura, fatture, movimenti
  rekening, rekeningen, betaalrekening, postvak in, instellingen, bestelling, bestellingen, winkelwagen, winkelmand
  afrekenen, betalen, factuur, facturen
  личный кабинет, кабинет, аккаунт, счёт, счета, входящие, почта, сообщения, настройки, заказ, заказы, корзина, оплата
  оформление заказа, выписка, lk, cabinet, kabinet, korzina, zakaz
  账户, 帐户, 账号, 帳戶, 帳號, 个人中心, 個人中心, 会员中心, 會員中心, 收件箱, 收件匣, 邮箱, 私信, 设置, 設定, 订单, 訂單
  购物车, 購物車, 结算, 結帳, 账单, 帳單, 网上银行, 網路銀行, 交易明细
  アカウント, マイページ, mypage, 口座, 残高, 入出金, 受信トレイ, 受信箱, メール, 注文, カート, 買い物かご, 支払い, 利用明細, 購入履歴`);

/** Nouns that name a private section only after a possessive. */
export const PERSONAL_NOUNS = list(`
  profile, order, requests, activities, membership, booking, reservation, trip, trips, ticket, tickets, subscription, subscriptions, purchases, wallet
  balance, statement, statements, portfolio, policy, policies, claims, application, appointments, prescriptions, results
  test results, records, documents, files, grades, bill, bills, details, address, addresses, bag, wishlist, benefits
  profil, daten, buchung, buchungen, verträge, termine, nachrichten, finanzen, dokumente
  espace, réservation, contrats, rendez-vous, remboursements, dossier
  perfil, datos, reserva, reservas, compras, citas, dados, consultas
  profilo, dati, prenotazione, prenotazioni, acquisti, documenti
  profiel, gegevens, berichten, boeking, afspraken
  профиль, данные, покупки, бронирование, документы, карты, 资料, 資料, 钱包, 消息, 预订, 予約, プロフィール`);

export const POSSESSIVES = list(`
  my, your, mein, meine, ihr, ihre, dein, deine, mon, ma, mes, votre, vos, mi, mis, tu, tus, su, sus, meu, meus, minha
  minhas, seu, seus, sua, suas, mio, miei, mia, mie, tuo, tuoi, tua, tue, mijn, uw, je, jouw, мой, моя, мои, ваш, ваша
  ваши, 我的, 您的, 你的, マイ, あなたの, ご`);

/** Optional modifiers in the name of a section. */
export const QUALIFIERS = list(`
  user, users, customer, client, member, personal, secure, online, home, index, main, view, show, edit, manage, new, list
  page, form, overview, summary, details, detail, history, activity, status, info, information, confirm, confirmed
  confirmation, complete, success, reset, forgot, change, shopping, checking, savings, current, recent, advanced, step, wp
  übersicht, verlauf, vergessen, kunden, aperçu, synthèse, détail, détails, historique, suivi, oublié, courant, résultats
  resumen, detalle, historial, confirmación, confirmado, corriente, resultados, resumo, detalhes, histórico, corrente
  riepilogo, dettaglio, dettagli, storico, conferma, risultati, overzicht, bevestiging, vergeten
  обзор, история, детали, оформлен, 用户, 个人, 总览, 概览, 详情, 詳情, 商品, 站内, サイト内, 管理, 列表, 确认, 信息, 余额, 结果, 結果
  一覧, 詳細, 履歴, 確認, 完了, 照会, 情報, 明細, 内容, 手続き, 画面, お`);

/** Removed before matching, as whole words only. */
export const STOP_WORDS = list(`
  the, a, an, to, of, and, or, no, nr, n, der, die, das, zur, zum, und, le, la, les, l, de, du, des, d, et, el, los, del
  y, o, os, do, da, e, il, i, di, het, en, van, в, и`);

/** Prefixes of the titles of private pages. */
export const PRIVATE_TITLE_PREFIXES = list(`
  sign in to, log in to, login to, log into, sign on to, welcome back, thank you for your order, thanks for your order
  your order, anmelden bei, anmeldung bei, melden sie sich, willkommen zurück, vielen dank für ihre bestellung
  ihre bestellung, deine bestellung, connexion à, connectez-vous, se connecter à, merci pour votre commande
  votre commande, inicia sesión en, iniciar sesión en, gracias por tu pedido, gracias por tu compra, tu pedido, su pedido
  acesse sua conta, fazer login, obrigado pelo seu pedido, seu pedido, accedi, grazie per il tuo ordine
  il tuo ordine, bentornato, bentornata, inloggen bij, inloggen op, log in bij, welkom terug, bedankt voor je bestelling
  je bestelling, uw bestelling, войти в, войдите в, спасибо за заказ, ваш заказ, с возвращением, 欢迎回来, 歡迎回來
  您的订单, 您的訂單, 欢迎登录, ご注文, おかえりなさい`);

/** Prefixes of the titles of search pages. The Chinese and Japanese ones match anywhere. */
export const SEARCH_PHRASES = list(`
  search results, results for, result for, you searched for, suchergebnisse, ergebnisse für, treffer für, suche nach
  résultats de recherche, résultats de la recherche, résultats pour, resultados de búsqueda, resultados de la búsqueda
  resultados para, resultados da busca, resultados da pesquisa, risultati per, risultati della ricerca
  risultati di ricerca, zoekresultaten, resultaten voor, результаты поиска, результаты по запросу, поиск по запросу
  搜索结果, 搜尋結果, 検索結果`);

export const GREETINGS = list(`
  thanks, thank you, danke, vielen dank, merci, gracias, obrigado, grazie, bedankt, спасибо
  welcome, hello, hi, good morning, good afternoon, good evening, willkommen, hallo, guten tag, guten morgen
  guten abend, bonjour, bonsoir, bienvenue, hola, bienvenido, bienvenida, buenos días, buenas tardes, olá, bem-vindo
  bem-vinda, bom dia, boa tarde, ciao, buongiorno, benvenuto, benvenuta, welkom, goedemorgen, goedemiddag, здравствуйте
  привет, добрый день, доброе утро, добро пожаловать, 您好, 你好, 欢迎您, 尊敬的, ようこそ, こんにちは`);

/** Menu items of webmail, banks and patient portals. A public page has at most two of them. */
export const PRIVATE_MENU = list(`
  inbox, sent, sent items, sent mail, drafts, trash, spam, junk, compose, reply all, forward, transfers, transfer money
  statements, payees, pay bills, transactions, prescriptions, appointments, test results, payslips, invoices
  posteingang, gesendet, entwürfe, papierkorb, weiterleiten, überweisung, umsätze, daueraufträge, kontoauszüge, postfach
  boîte de réception, réception, transférer, envoyés, brouillons, corbeille, virements, relevés, bénéficiaires
  bandeja de entrada, recibidos, enviados, borradores, papelera, reenviar, encaminhar, inoltra, doorsturen, redactar, transferencias, movimientos, recibos
  caixa de entrada, rascunhos, lixeira, extrato, pix, posta in arrivo, posta inviata, inviata, bozze, cestino, bonifici
  movimenti, postvak in, verzonden, concepten, prullenbak, overboeken, afschriften
  входящие, отправленные, черновики, переслать, спам, переводы, платежи, выписка
  收件箱, 收件匣, 已发送, 寄件備份, 草稿箱, 草稿, 垃圾箱, 写信, 转发, 転送, 转账, 转账汇款, 交易明细, 账户查询
  受信トレイ, 受信箱, 送信済み, 下書き, ゴミ箱, 迷惑メール, 振込, 残高照会, 入出金明細`);

/** Field labels of a personal record. */
export const RECORD_LABELS = list(`
  balance, available balance, current balance, account balance, account number, sort code, iban, amount due
  order number, order total, shipping address, delivery address, billing address, payment method, tracking number
  booking reference, confirmation number, invoice number, customer number, policy number, date of birth, patient, net pay
  kontostand, saldo, kontonummer, bestellnummer, lieferadresse, rechnungsadresse, kundennummer, buchungsnummer
  sendungsnummer, geburtsdatum, solde, solde disponible, numéro de compte, numéro de commande, adresse de livraison
  numéro client, date de naissance, saldo disponible, número de cuenta, número de pedido, dirección de envío
  fecha de nacimiento, paciente, saldo disponível, endereço de entrega, data de nascimento, saldo disponibile
  numero ordine, indirizzo di spedizione, data di nascita, codice fiscale, paziente, rekeningnummer, bezorgadres
  afleveradres, klantnummer, geboortedatum, баланс, остаток, номер счёта, номер заказа, адрес доставки, дата рождения
  пациент, 余额, 可用余额, 账户余额, 餘額, 卡号, 订单号, 订单编号, 訂單編號, 收货地址, 收货人, 身份证号
  残高, 口座番号, 注文番号, お届け先, 予約番号, 会員番号, 生年月日`);

/** Words that mark a title as documentation: "Settings - Frame 2.0 documentation". */
export const DOCUMENTATION_TITLES = list(`
  documentation, dokumentation, documentación, documentação, documentazione, documentatie, документация, 开发文档
  ドキュメント, api, manual, handbuch, manuel, manuale, リファレンス`);

/** Labels of the buttons under a forum post. "Reply" is absent, because mail and chat have it too. */
export const POST_ACTIONS = list(`
  quote, permalink, upvote, zitieren, citer, citar, cita, citeer, цитата, цитировать, 引用`);

/** Badges that restrict a page's audience. */
export const RESTRICTION_LABELS = list(`
  private, private group, private message, personal message, direct message, private video, unlisted, confidential
  internal, internal only, internal use only, members only, staff only, only you, only me, restricted, draft, unpublished
  vertraulich, intern, entwurf, private nachricht, privé, privée, confidentiel, interne, brouillon, message privé
  privado, privada, confidencial, interno, borrador, rascunho, mensaje privado, mensagem privada, privato, riservato
  bozza, vertrouwelijk, privébericht, конфиденциально, черновик, личное сообщение, 私密, 机密, 内部, 非公開, 社外秘, 限定公開`);

/** Words in the routes of portals and office tools. A path that contains one is no proof, even if it spells the title. */
export const RECORD_WORDS = list(`
  results, result, lab, labs, visit, appointment, appointments, prescription, prescriptions, medications, referral
  diagnosis, discharge, statement, statements, invoice, payslip, payroll, salary, salaries, claim, minutes, agenda
  notes, summary, draft, confidential, internal, befund, befunde, arztbrief, kontoauszug, bescheid, protokoll
  résultats, ordonnance, relevé, compte rendu, resultados, informe, receta médica, nómina, extracto, extrato, referto
  referti, uitslag, uitslagen, afschrift, результаты, выписка`);

/** Path segments and subdomains under which "login" or "settings" is a subject. */
export const REFERENCE_SECTIONS = list(`
  wiki, readthedocs, learn, questions, howto, kb, tag, tags, tagged, dictionary, definition, word, glossary, blob, tree
  package, packages, crates`);

export const DOCUMENTATION_SECTIONS = list(`
  docs, doc, documentation, dokumentation, documentación, documentação, documentazione, developer, developers, manual
  manuel, man, reference, guide, guides, tutorial, tutorials, api, book`);

export const FORUM_SECTIONS = list(`
  forum, forums, foren, foro, foros, форум, 论坛, 論壇, 掲示板, フォーラム, bbs, community, discuss, viewtopic, showthread
  viewthread, viewforum, forumdisplay`);

/** Forums use these path segments, and so do mail and chat. */
export const THREAD_SECTIONS = list("t, thread, threads, topic, topics, thema, sujet, tema, discussion, discussions");

/** Path segments and subdomains that hold dated editorial content. */
export const NEWS_SECTIONS = list(`
  blog, blogs, weblog, news, newsroom, press, press releases, magazine, nachrichten, meldung, noticias, noticia, actualités
  notizie, nieuws, novosti, новости`);

/** Other path segments that hold content for everyone. */
export const CONTENT_SECTIONS = list(`
  article, articles, artikel, artículo, artigo, articolo, post, posts, story, stories, essay, essays, writing, column
  opinion, features, review, reviews, recipe, recipes, rezept, rezepte, recette, recettes, receta, recetas, receitas
  ricette, recepten, tutorial, tutorials, how to, questions, faq, podcast, episode, episodes, product, products, produkt
  produit, producto, produto, prodotto, science, technology, tech, world, politics, culture, sport, sports, environment
  entertainment, lifestyle, gaming, music, film, movies, books, arts, food, wissen, politik, kultur, ciencia, cultura
  deportes, sciences, monde`);

/** Path segments that hold lists of public items. */
export const CATALOGUE_SECTIONS = list(`
  collections, category, categories, cat, kategorie, catégorie, categoría, categorie, catalog, catalogue, shop, market, tag`);

/** Path segments of shared links and previews, where a token in the URL is the only access control. */
export const SHARING_SECTIONS = list(`
  s, d, share, shared, sharing, preview, draft, drafts, edit, embed, file, files, document, documents, invite, private`);

/** Subdomains of applications. */
export const APPLICATION_SUBDOMAINS = list(`
  app, apps, my, mein, meine, mi, mon, mijn, portal, secure, online, client, clients, customer, member, members, dashboard
  console, manage, panel, team, teams, staff, people, hr, crm, erp, wiki, handbook, inside, hub, workspace, notes, files
  post, drive, cloud, share, staging, preview, id`);

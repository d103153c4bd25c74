// The features of the document on screen. The only texts among them are the main headings.
import { hasCredentialForm, isNoIndexPage } from "penchant/dom";
import { parseWebUrl } from "../shared/url.js";
import { BOILERPLATE, EDITABLE, getText, HEADER, PageContent } from "./page-content.js";
import { readMetadata } from "./page-metadata.js";
import * as phrases from "./phrases.js";
import { ACCOUNT_NUMBER } from "./url-features.js";

const PARAGRAPH_BYTES = 250;
const ARTICLE_BYTES = 1500;
/** A badge such as "Private" counts only among the first texts of the content. */
const MAX_BADGE_INDEX = 12;
const MIN_ARTICLE_LINKS = 5;
const MAX_LABEL_LENGTH = 60;

const SIGN_OUT_URL = /(^|[/=_?])(log|sign)[-_]?(out|off)($|[/?&.=])/i;
const SIGN_IN_URL = /(^|[/=_?.:])(user)?(log|sign)[-_]?in($|[/?&.=])/i;
const ARTICLE_URL = /\/20\d\d[-/][01]\d[-/]|\/[a-z\d]+(-[a-z\d]+){4}/;
const AVATAR_NAME = /avatar|(user|account|profile)-?menu/i;

const ACCOUNT_HINT = /account|profil|\buser|konto|compte|cuenta|perfil|conta\b|👤/i;
const NAVIGATION_HINT = /men[uüú]|nav|search|theme|language|☰/i;
/** Markup that common platforms render only in a session. */
const SESSION_MARKUP = `#wpadminbar, body.logged-in, meta[name=user-login]:not([content=""]), #current-user`;
/** Discourse renders a personal message and a restricted category with the metadata of a public topic. */
const RESTRICTED_MARKUP = ".archetype-private_message, .badge-category.restricted, .status-draft, .status-private";
const FORUM_POST = ".post, .postbody, .answer, .topic-post, .message--post, [id^=post_], [id^=post-]";
const INTERACTIVE = `script[src], button, select, iframe, canvas, [role=button], [aria-haspopup], [onclick], ${EDITABLE},
  [role=application], [role=grid], [role=log],
  input:not([type=search], [type=submit], [name=q], [name=s]), meta[name*=csrf i]`;

const CURRENCY = /\p{Sc}\s?\d|\d\s?(\p{Sc}|円|元|руб|zł|kr\b|(EUR|USD|GBP|CHF)\b)/u;
/** Matches "-4,20" and "1,204.33", but not a timetable's "08.15". */
const BARE_AMOUNT = /^([-−+]\s?\d|\d+[ ,.']\d{3})[\d ,.']*[.,]\d\d$/;
const DATE =
  /\b\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b|\b\d\d?\/\d\d?\b|\d月\d|\b\d\d?\.? \p{L}{3}|\p{L}{3} \d\d?\b(?![.,]\d)/u;

const countDistinct = (texts: string[]) => new Set(texts.map(phrases.normalizePhrase)).size;

/** Whether the header has an avatar, or the page has a menu button that shows only initials or a picture. */
function hasAvatarMenu(page: PageContent): boolean {
  const language = document.documentElement.lang.slice(0, 2).toUpperCase();
  const isAvatarButton = (button: Element) => {
    const text = getText(button);
    if (text === "") return button.matches("[aria-haspopup]:has(img), summary:has(img)");
    return /^(\p{Lu}{1,2}|\p{sc=Han})$/u.test(text) && !["EN", "OK", "X", language].includes(text);
  };
  const isNamedAvatar = (element: Element) =>
    ["class", "id", "data-testid", "alt"].some((name) => AVATAR_NAME.test(element.getAttribute(name) ?? ""));
  const isPlainLeaf = (element: Element) =>
    element.childElementCount === 0 && /^(div|span)$/.test(element.localName) && !element.closest("a");
  const buttonElements = page.buttons.flatMap((button) => [button, ...button.children]);
  return (
    [...page.headerElements, ...buttonElements].some(isNamedAvatar) ||
    [...page.buttons, ...page.headerElements.filter(isPlainLeaf)].some(isAvatarButton)
  );
}

function mayOpenAccountMenu(button: Element): boolean {
  const label = (button.ariaLabel || getText(button)).slice(0, MAX_LABEL_LENGTH);
  if (ACCOUNT_HINT.test(`${label} ${button.id} ${button.className}`) || phrases.isPrivateSection(label)) return true;
  const isMenu = button.matches("[aria-haspopup], [aria-expanded], :has(img)");
  return isMenu && !!button.closest(HEADER) && !NAVIGATION_HINT.test(label);
}

/** Whether the previous page was an identity provider, such as `login.example.com`. */
function isRedirectedFromSignIn(): boolean {
  const referrer = parseWebUrl(document.referrer);
  return (
    !!referrer && /^(login|signin|sso|auth|idp|accounts?)\.|\.(okta|cloudflareaccess)\.com$/.test(referrer.hostname)
  );
}

function readSessionFeatures(page: PageContent) {
  // A footer is often the same for every visitor, so its sign-in link proves nothing.
  const offersSignIn =
    page.controls.some(
      ({ element, label, target }) =>
        (phrases.isSignInLabel(label) || SIGN_IN_URL.test(target)) && !element.closest("footer, [role=contentinfo]"),
    ) || page.passwordFields.some((field) => field.closest(HEADER));
  const hasSessionControl = page.controls.some(
    ({ label, target }) => phrases.isSessionLabel(label) || SIGN_OUT_URL.test(target),
  );
  const accountControls = page.controls.filter(({ label }) => phrases.isPrivateSection(label));
  return {
    /** The page shows that the user is signed in. */
    hasSession:
      hasSessionControl ||
      hasAvatarMenu(page) ||
      page.has(SESSION_MARKUP) ||
      page.headings.some(phrases.isPersonalGreeting) ||
      isRedirectedFromSignIn(),
    offersSignIn,
    /** The number of account sections that it links to, such as Messages and Billing. */
    accountLinkCount: countDistinct(accountControls.map(({ label }) => label)),
    /** It has a closed menu that may be an account menu. */
    hasMenuButton: page.buttons.some(mayOpenAccountMenu),
  };
}

/** Whether the content has a personal record: a labelled figure, an account number, or dated amounts. */
function hasPersonalRecord({ labels }: PageContent): boolean {
  const isAmount = (label: string) =>
    BARE_AMOUNT.test(label) || (CURRENCY.test(label) && phrases.splitWords(label).length < 3);
  const isField = (label: string, index: number) =>
    ACCOUNT_NUMBER.test(label) ||
    (CURRENCY.test(label) && phrases.containsRecordLabel(label)) ||
    (/\d/.test(label + (labels[index + 1] ?? "")) && phrases.isRecordLabel(label.replace(/[:：\d].*/, "")));
  const isDatedAmount = (label: string, index: number) =>
    isAmount(label) && labels.slice(Math.max(0, index - 3), index).some((previous) => DATE.test(previous));
  return labels.some(isField) || labels.filter(isDatedAmount).length >= 2;
}

/** Whether the page has the menu of a mailbox, a bank or a portal, or is mostly an editor. */
function hasApplicationLayout(page: PageContent): boolean {
  const menuItems = [...page.controls.map(({ label }) => label), ...page.labels].filter(phrases.isPrivateMenuItem);
  const isEditor = ({ textContent }: Element) => textContent.length > page.proseBytes + PARAGRAPH_BYTES;
  return countDistinct(menuItems) >= 3 || page.queryAll(EDITABLE).some(isEditor);
}

/** Whether the server filled a search box with words of the title, as it does after a search by POST. */
function hasFilledSearchBox(page: PageContent): boolean {
  const isFilled = ({ defaultValue, readOnly, type, form }: HTMLInputElement) =>
    !readOnly &&
    (type === "search" || form?.querySelectorAll("input:not([type=hidden], [type=submit]), textarea").length === 1) &&
    [document.title, ...page.headings].some((title) => phrases.containsPhrase(title, defaultValue));
  return page.queryAll<HTMLInputElement>("input:is([type=search], [type=text], :not([type]))").some(isFilled);
}

export function readPageFeatures() {
  const page = new PageContent();
  const postActions = page.controls.filter(({ label }) => phrases.isPostAction(label));
  const articleLinks = page.controls.filter(({ target }) => ARTICLE_URL.test(target));
  const isProminent = (element: Element) => element.checkVisibility() && !element.closest(BOILERPLATE);
  return {
    ...readMetadata(page),
    ...readSessionFeatures(page),
    headings: page.headings,
    hasTitleHeading: page.headings.some((heading) => phrases.isSameHeadline(heading, document.title)),

    isNoIndex: isNoIndexPage(),
    isRestricted: page.has(RESTRICTED_MARKUP) || page.texts.slice(0, MAX_BADGE_INDEX).some(phrases.isRestrictionLabel),
    // `hasCredentialForm` does not look into shadow roots.
    hasCredentialForm: hasCredentialForm() || page.passwordFields.some(isProminent),
    hasPersonalRecord: hasPersonalRecord(page),
    hasApplicationLayout: hasApplicationLayout(page),
    hasFilledSearchBox: hasFilledSearchBox(page),

    hasText: page.texts.length > 0,
    hasProse: page.proseBytes >= PARAGRAPH_BYTES,
    hasLongProse: page.proseBytes >= ARTICLE_BYTES,
    hasCode: page.has("pre, code"),
    hasForumPosts: page.queryAll(FORUM_POST).length >= 2 || postActions.length >= 2,
    hasArticleLinks: articleLinks.length >= MIN_ARTICLE_LINKS,
    /** It has no script, button or field, so it cannot be an application. */
    isStatic: !page.has(INTERACTIVE) && !page.headerElements.some((element) => element.matches("img, svg, details")),
  };
}

export type PageFeatures = ReturnType<typeof readPageFeatures>;

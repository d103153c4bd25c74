// Selectors and expressions that classify markup on any site. None uses a Unicode property escape, because compiling
// one takes longer than reading a small page.

export const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
export const TITLE_ELEMENT = "[class*=title i], [class*=headline i], [itemprop=name]";
export const IMAGE = "img, picture, video, [style*=background-image]";
export const MAIN = "main, [role=main]";

/** Elements whose links are never the title of a card. */
export const EXCLUDED_TAGS = new Set(
  "nav footer aside menu dialog button label fieldset figcaption cite blockquote pre code th summary".split(" "),
);
export const EXCLUDED_ROLE = /^(navigation|banner|contentinfo|complementary|menu|dialog|search$|tablist|toolbar|doc-)/;

/** Inline formatting between a link and the block of text that it is part of. */
export const INLINE_TAGS = new Set("span b i u em strong small font mark".split(" "));

const ADVERTISEMENT_WORDS = "ads?|advert[a-z]*|sponsor(ed)?|promoted|outbrain|taboola";
const NAVIGATION_WORDS =
  "(sub|main|top|mega)?(nav|menu)|navbar|navbox|navigation|breadcrumbs?|pagination|pager|sidebar";
const BOILERPLATE_WORDS =
  "footer|toc|comments?|references|refbegin|cookies?|consent|modal|dropdown|popover|swatch(es)?";

/** Matches an id, class name or custom tag, in lower case with hyphens between words, of a region that has no cards. */
export const EXCLUDED_NAME = new RegExp(
  `(^|[^a-z\\d])(${ADVERTISEMENT_WORDS}|${NAVIGATION_WORDS}|${BOILERPLATE_WORDS})($|[^a-z\\d])`,
);
/** The parts of class names that describe a state, a topic or a style, such as "has-sidebar" and "tag-ads". */
export const MODIFIER_CLASS = /(\b|_)(has|with|without|no|is|js|tag|category|bg)[-_]\S*|\S*[:[]\S*/g;
export const TITLE_CLASS = /title|headline|heading|subject|product-?name/i;

/** The whole text of an element that labels its card as an advertisement. */
export const ADVERTISEMENT_LABEL =
  /^(ad|advert(isement|orial)?|(sponsored|promoted|paid)( (content|post|story|link|ad|by .*))?|ad (by|from) .*|partner content|anzeige|gesponsert|werbung|publicit[éà]|sponsoris[ée]e?|(contenido )?patrocinado|publicidade?|sponsorizzato|реклама|广告|広告|광고)[\s:.·•]*$/i;

/** Links to advertising networks, and links that perform an action. */
export const EXCLUDED_URL =
  /(doubleclick|googleadservices|outbrain|taboola)\.|\/\/ads?\.[^/.]+\.|\/(aclk|pagead|sspa)\b|\/((log|sign)[_-]?(in|out|up)|sharer?|intent|subscribe|register|edit|cart)(\.php)?([/?]|$)|[?&]action=/i;

/** The page of a person, a channel or a community. */
export const AUTHOR_URL =
  /\/(@[^/?]+|(authors?|by|users?|u|r|profiles?|people|channel|members?)\/(\d+\/)?[^/?]+)\/?(\?|$)|\b(member|memberlist|profile)\.php/;
/** A page that lists other pages. */
export const INDEX_URL =
  /\/(tags?|tagged|hashtag|categor(y|ies|ia)|cat|c|collections|topics(?!\/\d)|sections?|genres?|brands?)\/(?!.*\b(products?|p)\/)|^[^?]*\/(search|results)\b/;
/** A slug of five words, which is an article's whatever directory it is in. */
export const LONG_SLUG = /(-[^-/?]+){4}[^/?]*\/?$/;
/** An identifier or a slug of three words, as the URL of a single article or product has. */
export const ITEM_URL = /\d{3}|\d[a-z]+\d|[^/]+[-_][^/]+[-_]|[?&](v|id|p|t)=/;

export const AUTHOR_LINK = "a:is([rel~=author], [class*=author i], [class*=byline i], [class*=author i] > *)";

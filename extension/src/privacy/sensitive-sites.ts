// Sites that are never stored, whatever a page proves. Written for Penchant by a language model. The lists favour
// recall: a false match loses a little learning, and the user can allow that site by name.
import { getHostSuffixes } from "./publishers.js";

const list = (text: string) => text.trim().split(/\s+/);

interface Category {
  /** Sites, with their subdomains. */
  sites: string[];
  /** Whole words of a host, between dots, hyphens or digits. */
  words: string[];
  /** Substrings, which also match inside a longer word. */
  fragments: string[];
}

const SENSITIVE: Record<string, Category> = {
  mail: {
    sites: list(`gmail.com outlook.com live.com proton.me tuta.com tutanota.com hey.com icloud.com gmx.com gmx.net
      gmx.de web.de posteo.de mailbox.org runbox.com superhuman.com 163.com 126.com laposte.net`),
    words: list("mail email inbox owa imap outlook correo posta poczta messagerie"),
    fragments: list("webmail hotmail fastmail protonmail roundcube zimbra"),
  },
  chat: {
    sites: list(`slack.com discord.com discordapp.com whatsapp.com telegram.org messenger.com signal.org skype.com
      teams.microsoft.com zoom.us webex.com element.io zulipchat.com groupme.com wechat.com wx.qq.com line.me
      snapchat.com voice.google.com chatgpt.com claude.ai gemini.google.com copilot.microsoft.com perplexity.ai
      poe.com character.ai grok.com facebook.com instagram.com`),
    words: list("chat messages messenger meet"),
    fragments: list("mattermost"),
  },
  office: {
    sites: list(`docs.google.com drive.google.com sheets.google.com keep.google.com photos.google.com
      contacts.google.com myactivity.google.com translate.google.com deepl.com office.com office365.com
      microsoft365.com cloud.microsoft microsoftonline.com sharepoint.com onenote.com dropbox.com box.com notion.so
      notion.com evernote.com airtable.com coda.io quip.com figma.com miro.com canva.com overleaf.com trello.com
      asana.com monday.com clickup.com linear.app basecamp.com atlassian.net salesforce.com force.com zoho.com
      app.hubspot.com service-now.com workday.com myworkday.com bamboohr.com adp.com docusign.com docusign.net
      okta.com 1password.com bitwarden.com lastpass.com docs.qq.com feishu.cn disk.yandex.ru`),
    words: list("calendar jira confluence payroll account accounts myaccount login signin sso auth admin"),
    fragments: list("nextcloud owncloud"),
  },
  banking: {
    sites: list(`paypal.com venmo.com cash.app wise.com revolut.com monzo.com n26.com chime.com klarna.com
      dashboard.stripe.com chase.com wellsfargo.com citi.com capitalone.com americanexpress.com discover.com
      pnc.com truist.com ally.com usaa.com navyfederal.org sofi.com schwab.com fidelity.com vanguard.com etrade.com
      robinhood.com interactivebrokers.com coinbase.com binance.com kraken.com intuit.com creditkarma.com
      experian.com equifax.com irs.gov ssa.gov natwest.com nationwide.co.uk halifax.co.uk rbs.co.uk tsb.co.uk
      td.com rbc.com bmo.com cibc.com desjardins.com anz.com anz.com.au nab.com.au dkb.de comdirect.de abnamro.nl
      credit-agricole.fr societegenerale.fr creditmutuel.fr lcl.fr boursorama.com intesasanpaolo.com ubs.com
      itau.com.br bb.com.br caixa.gov.br alipay.com icbc.com.cn ccb.com cmbchina.com sbi.co.in paytm.com
      mufg.jp smbc.co.jp tinkoff.ru vtb.ru`),
    words: list("pay payment payments billing checkout wallet ing fcu sbi"),
    fragments: list(`bank banco banque banca sparkasse raiffeisen creditunion barclay hsbc santander bnpparibas bbva
      unicredit nordea westpac bradesco`),
  },
  health: {
    sites: list(`webmd.com nhs.uk nih.gov cdc.gov who.int medlineplus.gov medscape.com drugs.com rxlist.com goodrx.com
      zocdoc.com cvs.com walgreens.com kp.org kaiserpermanente.org uhc.com aetna.com cigna.com anthem.com bcbs.com
      labcorp.com questdiagnostics.com 23andme.com plannedparenthood.org betterhelp.com talkspace.com mind.org.uk
      samaritans.org 988lifeline.org psychologytoday.com psychcentral.com verywellmind.com msdmanuals.com
      merckmanuals.com heart.org babycenter.com whattoexpect.com hims.com ameli.fr doctissimo.fr practo.com
      1mg.com dxy.cn haodf.com`),
    words: list("hiv aids rehab med dental salud sante saude nhs"),
    fragments: list(`health medic clinic klinik hospital patient mychart pharma apothek farmacia doctor doktor doctolib
      dentist therap psychiatr cancer diabet fertility pregnan abortion addiction gesundheit`),
  },
  adult: {
    sites: list(`onlyfans.com fansly.com xnxx.com redtube.com tube8.com spankbang.com brazzers.com stripchat.com
      livejasmin.com bongacams.com cam4.com camsoda.com myfreecams.com fetlife.com literotica.com erome.com
      redgifs.com motherless.com e621.net missav.com fanza.com adultfriendfinder.com ashleymadison.com tinder.com
      bumble.com grindr.com hinge.co okcupid.com match.com`),
    words: list("sex sexy adult nsfw nude nudes dating"),
    fragments: list("porn xxx xvideos xhamster chaturbate hentai rule34 erotic erotik escort fetish bdsm camgirl"),
  },
};

/** Words that contain one of the `fragments` by coincidence. */
const FALSE_MATCHES = /hospitality|burbank|fairbanks|riverbank|databank|foodbank|worldbank|banksy|doctorow|doctorwho/g;

/** Suffixes and words of hosts that exist only inside a home or an organisation. */
const LOCAL = {
  suffixes: list("localhost local localdomain lan home arpa internal intranet corp private ts.net fritz.box"),
  words: list("intranet internal corp"),
};

const categories = Object.values(SENSITIVE);
const sensitiveSites = new Set(categories.flatMap(({ sites }) => sites));
const sensitiveWords = new Set(categories.flatMap(({ words }) => words));
const sensitiveFragments = new RegExp(categories.flatMap(({ fragments }) => fragments).join("|"));
const IP_ADDRESS = /^[\d.]+$|^\[/;

export function getBundledRefusal(host: string): "local" | "sensitive" | undefined {
  const suffixes = getHostSuffixes(host);
  const words = host.split(/[.\d-]+/);
  const isLocal =
    suffixes.length === 1 ||
    IP_ADDRESS.test(host) ||
    suffixes.some((suffix) => LOCAL.suffixes.includes(suffix)) ||
    LOCAL.words.some((word) => words.includes(word));
  if (isLocal) return "local";
  const isSensitive =
    suffixes.some((suffix) => sensitiveSites.has(suffix)) ||
    words.some((word) => sensitiveWords.has(word)) ||
    sensitiveFragments.test(host.replace(FALSE_MATCHES, "."));
  return isSensitive ? "sensitive" : undefined;
}

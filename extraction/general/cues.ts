/**
 * The stock words of title pages, in the main European languages and Chinese. Each pattern is for folded text: small
 * letters without accents, one space between words (see `foldWords`). To teach Recto a language, start here.
 */

const any = (...lists: string[]): string => `(?:${lists.join("|").replace(/\s*\n\s*/g, "|")})`;
const somewhere = (...lists: string[]): RegExp => new RegExp(`(?:^| )${any(...lists)}(?: |$)`);
const opening = (...lists: string[]): RegExp => new RegExp(`^${any(...lists)}(?: |$)`);
const closing = (...lists: string[]): RegExp => new RegExp(`(?:^| )${any(...lists)}$`);
const whole = (...lists: string[]): RegExp => new RegExp(`^${any(...lists)}$`);

const BY = `(?:(?:prepared|written|submitted|presented|compiled|edited|report) )?by|authors?|author s|authored by
  (?:(?:presentee?|soutenue?|realisee?|redigee?)(?: \\w+){0,6} )?par|auteurs?|(?:(?:vorgelegt|verfasst|eingereicht) )?von
  autor(?:e[ns]|in|a|e|i|zy)?|verfasser(?:in)?|(?:(?:presentad[ao]|elaborado|realizado) )?por|door|av|af|di|a cura di
  forfattare|forfatter(?:e| e)?|tekijat?|candidat[aeo]?|laureand[ao]|name of candidate|作者`;
/** A line that only introduces the authors. */
export const BY_LINE = whole(BY);
export const BY_FIRST = opening(
  `(?:(?:prepared|written|submitted|presented|compiled) )?by|authors?|auteurs?|autor(?:e[ns]|in|a)?|vorgelegt von
  (?:presentee?|soutenue?) par|forfattare|forfatter(?:e| e)?|tekijat?`,
);

/** Says that the people who follow are not the authors. */
export const OTHERS_FOLLOW = somewhere(
  `approved|approval|accepted by|certified by|supervised by|advised by|reviewed by|released by|communicated by|directed by
  recommended by|under the (?:supervision|direction|guidance)|committee|supervisors?|advis[eo]rs?|examiners?|reviewers?
  contributors|referees?|readers|editorial board|(?:academic|associate|handling|action|guest|series) editors?|editors? in chief
  foreword by|translated by|prepared for|submitted to|attn|in memory of|dedicated to|contact|correspondence
  jury|directeurs?|directrice|sous la direction|dirigee par|encadrants?|rapporteurs?|examinat(?:eurs?|rice|or)
  \\w*gutachter(?:in)?|betreuer(?:in)?|betreut|\\w*prufer(?:in)?|(?:ko)?referent(?:in)?|dekan(?:in)?|tutor(?:es|a)?
  dirigida por|(?:co)?orientadora?|(?:cor)?relat(?:ore|rice)|(?:co)?promotor(?:en)?|handledare|\\w*veileder(?:e)?
  vejleder|ohjaajat?|opponent|导师|指导教师`,
);
/** An office, printed beside or under the name of its holder. */
export const OFFICE = somewhere(
  `secretary|director|directora|administrator|commissioner|minister|governor|president|provost|dean|chair(?:man|woman|person)?
  chief|head|commander|superintendent|officer|monitor|(?:program|project|unit) manager|supervisor|advis[eo]r|examiner
  major professor|committee member|rector|rektor`,
);
export const EDITOR = opening("editors?|edited by|herausgegeben von|herausgeber");

const THESIS_WORDS = `thesis|dissertation|these|memoire|tesis|tese|dissertacao|tesi|proefschrift|\\w*avhandling|\\w*afhandling
  (?:diplom|master|bachelor|doktor|magister)arbeit|habilitationsschrift|(?:master|bachelor|hoved)oppgave|examensarbete
  vaitoskirja|opinnaytetyo|pro gradu|rozprawa doktorska|\\S*学位论文`;
export const THESIS = somewhere(THESIS_WORDS, "partial ful\\w+|for the degree|zur erlangung");
/** The formula by which a thesis is handed in. */
export const SUBMISSION = somewhere(
  `partial ful\\w+|(?:the|of) requirements? for|requirements? for the$|(?:for )?the degree of|(?:submitted|presented) (?:to|in|for|as|at)|doctor o[fp]|master o[fp]
  bachelor of|zur erlangung|akademischen grades|pour (?:l )?obten\\w+|en vue de|grade de|para (?:optar|obtener|obtencao)
  ter verkrijging|to the faculty`,
);

const KIND_OF_WORK = any(
  `reports?|papers?|articles?|memorandum|memo|notes?|publications?|series|standards?|bulletin|manuscript|preprint|review
  communication|letters?|editorial|draft|edition|version|deliverable|rapports?|\\w*bericht|informe|relatorio|rapporto`,
  THESIS_WORDS,
);
const QUALIFIER = any(
  `an?|the|of|for|de|di|and|final|interim|annual|quarterly|progress|status|summary|technical|tech|scientific|research|original
  special|internal|interagency|contractor|working|discussion|staff|white|occasional|position|policy|conference|short|brief
  full|regular|case|invited|project|phase|i+|\\d+|no|nr|first|second|third|revised|international|national|federal|information
  processing|open|access|doctoral|ph ?d|master s?|masters|bachelor s?|honou?rs|m ?sc|inaugural|recherche|technique|doctorat
  laurea|technischer|tecnico`,
);
/** A line that says what kind of work this is, and nothing of its subject. */
export const GENRE = new RegExp(
  `^(?:${QUALIFIER} )*${KIND_OF_WORK}(?: (?:${QUALIFIER}|${KIND_OF_WORK}))*$|^open access$|^\\S*(?:标准|標準|学位论文)$`,
);

/** Says who paid for, received or heard the work, or how it may be had. */
export const CIRCUMSTANCE = opening(
  `(?:this \\w+ (?:was|is) )?(?:prepared|submitted|presented|sponsored|supported|funded|performed|published|printed|reprinted
  distributed|approved|issued|produced|managed|available|included) (?:for|by|to|at|under|in|from|free|as|with|on)
  to appear|appears? in|proceedings of|in proceedings|under contract|contract|grant|copyright|all rights|downloaded from
  distribution (?:statement|is|unlimited)|category|received|keywords|key words|see discussions`,
);
export const VENUE = somewhere(
  `proceedings|conference|symposium|workshop|congress|meeting|colloquium|colloque|tagung|journal|transactions|revue|revista
  zeitschrift|vol|volume|pp|pages`,
);
export const SPONSOR = somewhere(
  `prepared for|submitted to|sponsored|supported|funded|funding|monitored|managed by|client|on behalf of|commissioned
  im auftrag|under contract|grant`,
);

const ABSTRACTS = `abstract|resume|zusammenfassung|kurzfassung|resumen|resumo|riassunto|sommario|samenvatting|sammanfattning
  sammendrag|tiivistelma|streszczenie|abstrakt|аннотация|摘 ?要|要旨`;
const SUMMARIES = "(?:executive )?summary|synopsis";
const KEYWORDS = `key ?words?(?: and phrases)?|index terms|subject terms|descriptors|mots cles?|mots clefs?|schlagworter
  schlusselworter|stichworter|palabras claves?|palavras chaves?|parole chiave|trefwoorden|nyckelord|n[oø]kkelord|emneord
  avainsanat|asiasanat|słowa kluczowe|ключевые слова|关键词`;
export const ABSTRACT_FIRST = opening(`(?:author s )?${any(ABSTRACTS)}(?: ${any(ABSTRACTS)})?`);
export const SUMMARY_FIRST = opening(SUMMARIES);
export const KEYWORDS_FIRST = opening(KEYWORDS);
const CONTENTS_WORDS =
  "(?:table of )?contents|sommaire|table des matieres|inhalt(?:sverzeichnis)?|indice|innhold|目 ?次|目 ?录";
export const CONTENTS = whole(CONTENTS_WORDS);
export const REFERENCES = whole(
  "(?:\\d+ )?(?:references|bibliography|(?:literature|works) cited|bibliographie|literatur(?:verzeichnis)?|referencias|参考文献)",
);
/** Headings of the front matter and of a first section. */
export const HEADING = whole(
  `(?:(?:\\d+|i|chapter \\w+) )?${any(
    ABSTRACTS,
    SUMMARIES,
    KEYWORDS,
    CONTENTS_WORDS,
    `introduction|einleitung|introduccion|introducao|introduzione|inleiding|innledning|inledning|background|motivation|preface
    foreword|vorwort|forord|avant propos|acknowledge?ments?|remerciements|references|bibliography|notices?|disclaimer|dedication|declaration|vita
    list of \\w+|status of this \\w+|copyright notice|approval sheet|information to users|前 ?言`,
  )}`,
);

export const TITLE_LABEL = whole(
  "(?:(?:report|document|full) )?title(?: of \\w+)?|titre|titel|tittel|titulo|titolo|题目",
);

export const PUBLISHED_ON = somewhere(
  `published|publication date|date of (?:publication|issue)|issued|issue date|report date|release date|available online
  publie|date de publication|veroffentlicht|erschienen|publicado|pubblicato|utgitt|publisert|utgiven|julkaistu|发布`,
);
export const DEFENDED_ON = somewhere("soutenue|defended|defen[cs]e|verteidigung|prufung|disputation|verdedigen");
/** A step on the way to publication. */
export const IN_PRESS = somewhere(
  "received|submitted|revised|accepted|recu|accepte|eingegangen|recibido|aceptado|recebido",
);
/** Dates of other things than the work itself. */
export const OTHER_DATE = somewhere(
  `accessed|downloaded|retrieved|viewed|visited|uploaded|expires?|expiry|supersedes|superseded|replaces|withdrawn|obsoletes
  period|duration|covered|covering|through|since|until|founded|established|born|geboren|geb|nee?|act of|deadline|effective
  comments?|reprinted|declassified|approved omb|rev|实施`,
);
/** As a catalogue card gives it: "University of Norhaven, Ph.D., 1970". */
export const DOCTORATE = /(?:univer|institut|college).* (?:ph ?d|ed ?d|d ?phil|sc ?d|d ?sc)(?: \d{4})?$/;
export const EARLIER_DEGREE =
  /^(?:[bm] ?(?:a|s|sc|e|s e|s e e|eng|tech|ed|phil|b a)|s [bm]|a [bm]|dipl\w*|bachelor|licence) /;

/** Labels of numbers that are not the work's own. */
export const OTHER_NUMBER = somewhere(
  `contracts?|grants?|award|agreement|project|task|work unit|program element|arpa order|cooperative|job|wu|omb|form|patent
  supersedes|superseded|replaces|obsoletes|updates|revision of|see|cited?|ics|udc|udk|jel|pacs|msc|tel|telephone|fax|phone|box
  suite|room|stop|code|代替|备案号`,
);
export const OWN_NUMBER = closing(
  `(?:report|publication|document|order|serial|series|accession|catalog(?:ue)?|umi|proquest) (?:no|nr|number|id)|number|reference
  rapportnummer|rapportnr|berichtsnummer`,
);

export const PUBLISHED_BY = somewhere(
  `published by|publisher|issued by|publie par|editeur|herausgeber|herausgegeben von|verlag|publicado por|editore|uitgever
  utgiver|utgitt av|utgivare|udgiver|julkaisija|发布`,
);
export const PUBLISHING_HOUSE = closing("press|verlag|publishers|publishing company");
/** The label of the body at which the work was done. */
export const DONE_AT = whole("institution|(?:performing|issuing) (?:organi[sz]ation|agency|body)|grantee");
/** Bodies that copy and pass on the work of others. */
export const DISTRIBUTOR = somewhere(
  "microfilms?|microfiche|information service|information center|reproduced by|distributed by|for sale by|printing office",
);
/** A part of a larger body, which is the one that publishes. */
export const SUBUNIT = somewhere(
  `department|dept|departe?ment|departamento|dipartimento|division|branch|directorate|section|group|faculty|faculte|fakultat
  fachbereich|lehrstuhl|school|college of|committee|office`,
);
export const TOP_BODY = somewhere(
  `\\w*univer[sz]\\w+|\\w*institut\\w*|agency|administration|corporation|ministry|commission|council|bureau|society|association
  organi[sz]ation|bank|survey|press|verlag|task force|\\w*hochschule|\\w*direktorat\\w*|postgraduate school
  (?:national|federal) (?:\\w+ )?(?:committee|office)`,
);
export const STREET = somewhere(
  "street|avenue|ave|road|rd|drive|boulevard|blvd|p ?o box|suite|rue|\\w*stra(?:ss|ß)e|piazza|cedex|postboks|postfach",
);

import { memoised } from "../remembered.ts";
import { foldWords } from "./text.ts";

/** Folded words that name a kind of body. Compounding languages put them at a word's end. */
const KINDS = [
  String.raw`\w*univer[sz]\w*(?:ty|ties|tat|taet|te|tet|tetet|teit|ta|dad|dade|tatea|ta\w)|univ|uniwersytet|univerzita`,
  String.raw`\w*institu(?:te?s?|tet|tt|ttet|to|ut|tion)|istituto|instytut|inst|college|school|academy|academi[ae]`,
  String.raw`\w*(?:hochschule|hogskolan?|h[oø]gskolen?|hogeschool|yliopisto|korkeakoulu|akademie?|zentrum|anstalt)`,
  String.raw`ecole|escuela|escola|scuola|polytechni(?:c|que)|politecnic[oa]|politechnika`,
  String.raw`departments?|dept|\w*departe?ment(?:et|o)?|departamento|dipartimento|fachbereich|lehrstuhl`,
  String.raw`faculty|faculte|facultad|faculdade|facolta|fakultat|fakultet(?:et)?|division|branch|directorate`,
  String.raw`laborator(?:y|ies|io|ium)|laboratoires?|labs?|cent(?:er|re|ro|rum)|observatory|hospital|clinic|museum`,
  String.raw`agency|agence|agencia|administration|ministry|ministere|ministerio|ministero|\w*ministeri(?:um|et)`,
  String.raw`\w*direktorat(?:et)?|bundesamt|bureau|office|council|commission|committee|authority|board|command`,
  String.raw`corporation|corp|company|inc|incorporated|ltd|limited|llc|gmbh|plc|associates|consortium|bank`,
  String.raw`society|societe|sociedad|\w*gesellschaft|association|foundation|fondation|fundacion|\w*stiftung`,
  String.raw`organi[sz]ation|federation|task force|(?:working|research|study) group|(?:geological|geodetic|hydrographic|coast(?:al)?|ordnance) survey|press|verlag`,
  String.raw`[а-я]*(?:университет|институт)|академия|министерство`,
];
const KIND = new RegExp(`(?:^| )(?:${KINDS.join("|")})(?: |$)`);
const KIND_IN_CJK = /大学|大學|学院|學院|研究所|研究院|委员会|委員会|公司|株式会社|协会|学会|[局部省厅]$|대학교|연구원/;

/** Whether text names a body (a university, a company, an office) by one of the words for such bodies. */
export const isOrganisation = memoised((text): boolean => KIND.test(foldWords(text)) || KIND_IN_CJK.test(text));

import { sum } from "es-toolkit";
import { foldWords } from "../../../../extraction/values/text.ts";
import { nameOf, stemOf } from "./paths.ts";

// Which of some files is the work itself. Only names and sizes count, so the answer does not depend on their order.

export interface RivalFile {
  name: string;
  size: number;
  /** False once it is known that it cannot be read. */
  isRead?: boolean;
}

/** A document stands by itself. A slight one does so only where there is no document that it could belong to. */
export type FileKind = "document" | "slight" | "other";

const KINDS: { named: RegExp; kind: FileKind; points: number }[] = [
  { named: /\.pdf$/i, kind: "document", points: 8 },
  { named: /\.(?:docx?|docm|odt|rtf|epub)$/i, kind: "document", points: 6 },
  { named: /\.(?:pptx?|pptm|ppsx?|odp|tiff?)$/i, kind: "document", points: 4 },
  { named: /\.te?xt$/i, kind: "slight", points: 1 },
  { named: /\.(?:png|jpe?g)$/i, kind: "slight", points: -3 },
];

const POINTS = {
  unread: -100,
  /** For a name that has the same words as its folder's, and less for a part of them. */
  namesake: 4,
  sideWord: -7,
  mainWord: 2,
  /** A file has to be some hundred times as large to make up for one step in kind. */
  doubling: 0.3,
};

/** How words begin that name what goes with a work, or an earlier state of it, in the main European languages. */
const SIDE_STEMS =
  `append apendic annex anex anhang anlage allegat bijlage bilag zalacznik приложен supplement suppl addend
  draft entwurf brouillon borrador bozza rascunho черновик prelim backup errat corrigend licen lizenz copyright permission
  readme slides folien poster handout referee abstract summary zusammenfassung resumen аннотац отзыв рецензи`.split(
    /\s+/,
  );
const SIDE_WORDS = new Set(
  `old alt copy kopie copie copia копия cover letter memo notes comments review reviews fig figs figure figures table
  tables toc form consent invoice cv resume presentation`.split(/\s+/),
);
const MAIN_WORDS = new Set(
  `final main full fulltext complete report thesis dissertation paper article manuscript published bericht rapport these
  informe tesis tesi relatorio отчет диссертация`.split(/\s+/),
);

/** "FinalReport_v2" has four. */
function wordsOf(name: string): string[] {
  const parted = name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ");
  return foldWords(parted).split(" ").filter(Boolean);
}

export const kindOf = (name: string): FileKind => KINDS.find(({ named }) => named.test(name))?.kind ?? "other";

/** Whether its name says that it only goes with a work. In the folder "Draft standards", "draft" says nothing. */
export function isSideFile(name: string, folder: string): boolean {
  const shared = wordsOf(nameOf(folder));
  return wordsOf(stemOf(name)).some(
    (word) => !shared.includes(word) && (SIDE_WORDS.has(word) || SIDE_STEMS.some((stem) => word.startsWith(stem))),
  );
}

function pointsOf({ name, size, isRead }: RivalFile, folder: string): number {
  const own = new Set(wordsOf(stemOf(name)));
  const folders = new Set(wordsOf(stemOf(nameOf(folder))));
  const shared = [...own].filter((word) => folders.has(word)).length;
  const clues = [
    KINDS.find(({ named }) => named.test(name))?.points ?? 0,
    (isRead ?? kindOf(name) !== "other") ? 0 : POINTS.unread,
    (POINTS.namesake * shared) / Math.max(1, own.size, folders.size),
    isSideFile(name, folder) ? POINTS.sideWord : 0,
    [...own].some((word) => MAIN_WORDS.has(word)) ? POINTS.mainWord : 0,
    POINTS.doubling * Math.log2(size + 1),
  ];
  return sum(clues);
}

export function likeliest<File extends RivalFile>(files: File[], folder: string): File | undefined {
  const scored = files.map((file) => ({ file, points: pointsOf(file, folder) }));
  return scored.toSorted((a, b) => b.points - a.points || (a.file.name < b.file.name ? -1 : 1))[0]?.file;
}

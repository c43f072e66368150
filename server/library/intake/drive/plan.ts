import { groupBy } from "../../../../extraction/lists.ts";
import { kindOf, likeliest } from "./likeliest.ts";
import { commonFolder, folderOf, foldersAbove, stemOf } from "./paths.ts";

// Which record each file of a drive goes to. It is decided from names alone, before any file is read.

export interface DriveFile {
  path: string;
  name: string;
  size: number;
  documentId: string;
}

/** What last came to the collection from some path. */
export interface KnownFile extends DriveFile {
  /** Null while it is being read. */
  recordId: string | null;
  /** The same bytes had come from elsewhere before, so the record is not this path's own. */
  isCopy: boolean;
}

export interface Arrived extends DriveFile {
  itemId: string;
  sha256: string;
  earlier?: KnownFile;
}

/** Files that go to one record. */
export interface Bundle {
  /** None for a new one. */
  recordId?: string;
  /** Of a folder's record. One of the files may then become the main one. */
  folder?: string;
  files: Arrived[];
}

/** A file that is in none of these waits for the record that it will join. */
export interface DrivePlan {
  /** They are as they were when they last came. */
  unchanged: { file: Arrived; recordId: string }[];
  /** They are catalogued as in any import. */
  standalone: Arrived[];
  bundles: Bundle[];
}

export interface Arranging {
  attachments: boolean;
  folderRecords: boolean;
  /** The folder that is no record, and whose own files stay apart. */
  top: string;
}

type Goal = "standalone" | "wait" | (Omit<Bundle, "files"> & { key: string });

const isDocument = ({ name }: { name: string }): boolean => kindOf(name) === "document";

/** The folder that was chosen is one work, unless the folders inside it have documents of their own. */
export function topOf(paths: string[]): string {
  const chosen = commonFolder(paths);
  return paths.some((path) => folderOf(path) !== chosen && isDocument({ name: path })) ? chosen : "";
}

export function planFiles(arrived: Arrived[], known: KnownFile[], arranging: Arranging): DrivePlan {
  const earlier = new Map(known.map((file) => [file.path, file]));
  // Of two files with one path, the second waits for the next plan, in which it is a version of the first.
  const firsts = [...groupBy(arrived, ({ path }) => path).values()].map(([first]) => first);
  const files = firsts.map((file) => ({ ...file, earlier: earlier.get(file.path) }));
  const drive = new Drive([...known, ...files.filter((file) => !file.earlier)], arranging);
  const plan: DrivePlan = { unchanged: [], standalone: [], bundles: [] };
  const bundles = new Map<string, Bundle>();
  for (const file of files) {
    if (file.earlier?.recordId && file.earlier.documentId === file.documentId) {
      plan.unchanged.push({ file, recordId: file.earlier.recordId });
      continue;
    }
    const goal = drive.goalOf(file);
    if (goal === "standalone") plan.standalone.push(file);
    else if (goal !== "wait") {
      const { key, ...destination } = goal;
      const bundle = bundles.get(key) ?? { ...destination, files: [] };
      bundle.files.push(file);
      bundles.set(key, bundle);
    }
  }
  return { ...plan, bundles: [...bundles.values()] };
}

type Present = DriveFile & Partial<KnownFile>;

/** What a folder holds, with the documents by their names' stems. */
interface Contents {
  files: Present[];
  documents: Map<string, Present[]>;
  slight: Map<string, Present[]>;
}

const stemKey = ({ name }: { name: string }): string => stemOf(name).toLowerCase();

/** The folders as they are with both the known files and the new ones. */
class Drive {
  readonly #folders = new Map<string, Contents>();
  readonly #goals = new Map<string, Goal>();
  readonly #arranging: Arranging;

  constructor(present: Present[], arranging: Arranging) {
    this.#arranging = arranging;
    for (const [folder, files] of groupBy(present, ({ path }) => folderOf(path))) {
      const slight = files.filter(({ name }) => kindOf(name) === "slight");
      const documents = groupBy(files.filter(isDocument), stemKey);
      this.#folders.set(folder, { files, documents, slight: groupBy(slight, stemKey) });
    }
  }

  goalOf(file: Arrived): Goal {
    const { attachments, folderRecords } = this.#arranging;
    const folder = folderOf(file.path);
    const ofFolder = folderRecords && this.#mayBeRecord(folder) ? this.#recordOf(folder) : undefined;
    if (file.earlier) {
      const { recordId } = file.earlier;
      if (!recordId) return "wait";
      return typeof ofFolder === "object" && ofFolder.recordId === recordId ? ofFolder : { key: recordId, recordId };
    }
    if (ofFolder) return ofFolder;
    if (!attachments || isDocument(file)) return "standalone";
    const host = this.#hostOf(file);
    if (host) return host.recordId ? { key: host.recordId, recordId: host.recordId } : "wait";
    return kindOf(file.name) === "slight" ? "standalone" : { key: `file ${file.path}` };
  }

  /** A folder may hold nothing but other folders. */
  #contentsOf(folder: string): Contents {
    return this.#folders.get(folder) ?? { files: [], documents: new Map(), slight: new Map() };
  }

  #mayBeRecord(folder: string): boolean {
    return folder !== "" && !`${this.#arranging.top}/`.startsWith(`${folder}/`);
  }

  #recordOf(folder: string): Goal {
    const goal = this.#goals.get(folder) ?? this.#findRecord(folder);
    this.#goals.set(folder, goal);
    return goal;
  }

  #findRecord(folder: string): Goal {
    const { files, documents } = this.#contentsOf(folder);
    if (files.some(({ recordId }) => recordId === null)) return "wait";
    const known = files.filter(({ recordId }) => recordId);
    const own = known.filter(({ isCopy }) => !isCopy);
    const recordId = likeliest(own.length > 0 ? own : known, folder)?.recordId ?? undefined;
    // Figures and data are often kept in folders of their own, inside that of their work.
    const hasDocuments = (above: string): boolean => this.#contentsOf(above).documents.size > 0;
    const work = documents.size === 0 && foldersAbove(folder).find((up) => this.#mayBeRecord(up) && hasDocuments(up));
    const ofWork = work ? this.#recordOf(work) : undefined;
    if (ofWork && (!recordId || (typeof ofWork === "object" && ofWork.recordId === recordId))) return ofWork;
    return { key: `folder ${folder}`, recordId, folder };
  }

  /** The document of the same name, or else the only one of its folder. */
  #hostOf(file: Arrived): Present | undefined {
    const folder = folderOf(file.path);
    const { documents, slight } = this.#contentsOf(folder);
    // "tides.csv.gz" goes with "tides.pdf" too.
    const stems = [stemKey(file), stemOf(stemKey(file))];
    const named = (among: Map<string, Present[]>): Present[] | undefined =>
      stems.map((stem) => among.get(stem)).find(Boolean);
    const only = folder !== "" && documents.size === 1 ? [...documents.values()][0] : undefined;
    const hosts = named(documents) ?? only ?? (kindOf(file.name) === "other" ? named(slight) : undefined);
    return likeliest(hosts ?? [], folder);
  }
}

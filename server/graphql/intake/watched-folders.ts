import {
  areSent,
  countFailed,
  forgetWatchedFolder,
  listWatchedFolders,
  noteSent,
  reportWatching,
  stateOf,
  type Trouble,
  troublesOf,
  watchFolder,
} from "../../library/intake/drive/watched.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";

const StateType = builder.enumType("WatchState", {
  description: "How a watched folder fares.",
  values: {
    WATCHING: described("It is being looked at."),
    UNREACHABLE: described("It is being looked for, and cannot be read."),
    SILENT: described("Its watcher has not reported, and did not say that it was stopping."),
    STOPPED: described("Its watcher was stopped."),
  } as const,
});

const TROUBLE = {
  path: "Within the watched folder. Empty for that folder itself.",
  code: "For programs, such as EACCES.",
  reason: "In plain words.",
};

const TroubleType = builder.objectRef<Trouble>("WatchTrouble").implement({
  description: "What keeps a file or a folder from being sent.",
  fields: (t) => ({
    path: t.exposeString("path", described(TROUBLE.path)),
    code: t.exposeString("code", described(TROUBLE.code)),
    reason: t.exposeString("reason", described(TROUBLE.reason)),
  }),
});

const TroubleInput = builder.inputType("WatchTroubleInput", {
  description: "What keeps a file or a folder from being sent.",
  fields: (t) => ({
    path: t.string(needed(TROUBLE.path)),
    code: t.string(needed(TROUBLE.code)),
    reason: t.string(needed(TROUBLE.reason)),
  }),
});

const MarkedInput = builder.inputType("WatchedFileInput", {
  description: "A file of a watched folder, as it is now.",
  fields: (t) => ({
    path: t.string(needed("Within the watched folder.")),
    mark: t.string(needed("Any text that changes when the file does, such as its size and its time.")),
  }),
});

const WatchedType = builder.prismaObject("WatchedFolder", {
  description: "A folder whose new and changed files a command sends, as that last reported.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `setDriveOptions`, and for `imports`.")),
    place: t.exposeString("place", described("Its path on the machine that watches it.")),
    collection: t.exposeString("collection", described("The slug of the collection that it was given.")),
    state: t.field({ type: StateType, description: "How it fares.", resolve: stateOf }),
    lookedAt: t.expose("lookedAt", { type: "DateTime", ...maybe("When its watcher last reported.") }),
    files: t.exposeInt("files", described("How many it holds, without hidden and temporary ones.")),
    waiting: t.exposeInt("waiting", described("How many are new or changed, and not yet sent.")),
    troubleCount: t.exposeInt("troubleCount", described("How many files and folders cannot be sent.")),
    troubles: t.field({ type: [TroubleType], description: "The first hundred of those.", resolve: troublesOf }),
    failed: t.int({
      description: "How many files were sent and failed, and have not come again since.",
      complexity: 10,
      resolve: ({ id }, _, { caller }) => countFailed(caller, id),
    }),
  }),
});

const WATCHED = needed("The watched folder.");
const FILES = needed("At most 10,000.");

builder.queryFields((t) => ({
  watchedFolders: t.field({
    type: [WatchedType],
    description: "Those that are watched, or have been. For cataloguers.",
    resolve: (_, __, { caller }) => listWatchedFolders(caller),
  }),
  watchedFilesSent: t.booleanList({
    description: "For a watcher: whether each file has been sent as it is now. For cataloguers.",
    args: { id: t.arg.id(WATCHED), files: t.arg({ type: [MarkedInput], ...FILES }) },
    resolve: (_, { id, files }, { caller }) => areSent(caller, id, files),
  }),
}));

builder.mutationFields((t) => ({
  watchFolder: t.field({
    type: WatchedType,
    description:
      "For a watcher: finds or makes its folder's entry. The library itself opens no folder. For cataloguers.",
    args: {
      place: t.arg.string(needed("The folder's whole path.")),
      collection: t.arg.string(needed("A slug.")),
      attachments: t.arg.boolean(
        described("Files of other kinds are kept. If they were not before, all count as unsent."),
      ),
    },
    resolve: (_, watch, { caller }) => watchFolder(caller, withoutNulls(watch)),
  }),
  noteWatchedFiles: t.field({
    type: WatchedType,
    description: "For a watcher: notes that some files have been sent. For cataloguers.",
    args: { id: t.arg.id(WATCHED), files: t.arg({ type: [MarkedInput], ...FILES }) },
    resolve: (_, { id, files }, { caller }) => noteSent(caller, id, files),
  }),
  reportWatching: t.field({
    type: WatchedType,
    description: "For a watcher: says how its folder fares. For cataloguers.",
    args: {
      id: t.arg.id(WATCHED),
      files: t.arg.int(needed("How many it holds.")),
      waiting: t.arg.int(needed("How many are still to be sent.")),
      troubleCount: t.arg.int(needed("How many files and folders cannot be sent.")),
      troubles: t.arg({ type: [TroubleInput], ...needed("At most a hundred of those.") }),
      nextWithin: t.arg.int(described("The seconds until the next report. Leave it out when stopping.")),
    },
    resolve: (_, { id, ...report }, { caller }) => reportWatching(caller, id, withoutNulls(report)),
  }),
  forgetWatchedFolder: t.boolean({
    description: "Forgets a folder, and which of its files were sent. Its records stay. For cataloguers.",
    args: { id: t.arg.id(WATCHED) },
    resolve: (_, { id }, { caller }) => forgetWatchedFolder(caller, id),
  }),
}));

const ASSET_FOLDER = /[_.-](?:files|Dateien|fichiers)\//;
const ASSET = /\.(?:css|js|download|png|jpe?g|gif|svg|webp|ico|woff2?)$|\/[^./]*$/i;
const HIDDEN = /(?:^|\/)(?:\.(?!\.?(?:\/|$))|(?:__MACOSX|thumbs\.db|desktop\.ini)(?:\/|$))/i;

/** What operating systems and browsers leave among people's files. A test holds it to the rule for zips and folders. */
export const isJunk = (path: string): boolean => HIDDEN.test(path) || (ASSET_FOLDER.test(path) && ASSET.test(path));

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql, isConflict } from "@/_lib/api";
import { base64Of } from "@/_lib/files";
import type { LookFragment, SavedAppearanceQuery } from "@/_lib/generated/graphql";
import { useAction, useQuery, useSettled } from "@/_lib/hooks";
import { tabStore, useStore } from "@/_lib/store";
import { colours, Logo } from "@/_ui/appearance";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { PickFiles } from "@/_ui/forms/pick-files";
import { NotSavedYet } from "@/_ui/forms/unsaved";
import { Markdown } from "@/_ui/markdown";
import { Failure } from "@/_ui/states";
import { TextButton } from "@/_ui/text-button";
import { MarkdownBox } from "./markdown-box";

const PREVIEW = graphql(`
  query PreviewAppearance($accent: String, $logo: String) {
    previewAppearance(accent: $accent, logo: $logo) {
      ...Look
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateAppearance($accent: String, $homeText: String, $logo: String, $version: Int) {
    updateAppearance(accent: $accent, homeText: $homeText, logo: $logo, version: $version) {
      version
    }
  }
`);

/** Only what was touched, so that a save takes back nothing else. */
interface UnsavedLook {
  /** That which was shown when the typing began. */
  version: number;
  accent?: string;
  homeText?: string;
  logo?: LookFragment["logo"];
  wasRefused?: true;
}

const DRAFTS = tabStore<UnsavedLook>("appearance");
const RECTOS_ACCENT = "#8a3324";
const COLOUR = "#[0-9a-fA-F]{6}";
const LARGEST_LOGO = 2_000_000;

const isColour = (text: string): boolean => new RegExp(`^${COLOUR}$`).test(text);
const base64In = (dataUrl: string): string => dataUrl.slice(dataUrl.indexOf(",") + 1);

type LookFormProps = SavedAppearanceQuery & { reload(): Promise<SavedAppearanceQuery | undefined> };

export function LookForm({ library, appearance: saved, reload }: LookFormProps): ReactNode {
  const router = useRouter();
  const { draft } = useStore(DRAFTS);
  const { homeText, logo } = { ...saved, ...draft };
  const accent = draft?.accent ?? saved.accent ?? "";
  const picking = useAction({ refreshes: false });
  const settled = useSettled(accent, 150);
  const palette = useQuery(PREVIEW, isColour(settled) ? { accent: settled } : null, { keepPreviousData: true }).data
    ?.previewAppearance.palette;
  const change = (changes: Partial<UnsavedLook>): void =>
    DRAFTS.set("draft", { version: saved.version, ...DRAFTS.all().draft, ...changes });

  async function pick(file: File): Promise<void> {
    if (file.size > LARGEST_LOGO) throw new Error("The logo is larger than 2 MB.");
    if (file.size === 0) throw new Error(`“${file.name}” is empty.`);
    const picture = await base64Of(file).catch(() => Promise.reject(new Error(`“${file.name}” cannot be read.`)));
    change({ logo: (await ask(PREVIEW, { logo: picture })).previewAppearance.logo });
  }
  async function save(): Promise<void> {
    if (!draft) return;
    const picture = draft.logo === undefined ? undefined : base64In(draft.logo?.url ?? "");
    let version: number;
    try {
      const input = { version: draft.version, accent: draft.accent, homeText: draft.homeText, logo: picture };
      ({ version } = (await ask(UPDATE, input)).updateAppearance);
    } catch (cause) {
      if (!isConflict(cause)) throw cause;
      change({ version: (await reload())?.appearance.version ?? draft.version, wasRefused: true });
      throw new Error(`${cause.message} The form now shows that, with your own changes. Save again to make them.`, {
        cause,
      });
    }
    await reload();
    // What was typed during the save is still to be saved.
    const latest = DRAFTS.all().draft;
    DRAFTS.set("draft", latest && latest !== draft ? { ...latest, version, wasRefused: undefined } : undefined);
    router.refresh();
  }
  return (
    <div className="columns">
      <section className="card stack">
        <h2>Logo, colour and home text</h2>
        <Form submit="Save" onSubmit={save} done={!draft && "Saved."}>
          <div className="stack tight">
            <div className="row">
              <PickFiles disabled={picking.busy} onPicked={([file]) => void picking.run(() => pick(file))}>
                {logo ? "Choose another logo" : "Choose a logo"}
              </PickFiles>
              {logo && <TextButton onClick={() => change({ logo: null })}>Remove the logo</TextButton>}
            </div>
            <p className="quiet small">An SVG, PNG, JPEG, WebP or GIF file of up to 2 MB.</p>
            <Failure error={picking.error} />
          </div>
          <div className="stack tight">
            <div className="row ends">
              <Input
                label="Accent colour"
                placeholder={`${RECTOS_ACCENT}, which is Recto’s own`}
                pattern={COLOUR}
                title="Like #1a5fb4"
                value={accent}
                onChange={({ target }) => change({ accent: target.value.trim() })}
              />
              <input
                className="swatch"
                type="color"
                aria-label="Pick the colour"
                value={isColour(accent) ? accent : RECTOS_ACCENT}
                onChange={({ target }) => change({ accent: target.value })}
              />
            </div>
            <p className="quiet small">It is made darker or lighter wherever it would be hard to read.</p>
          </div>
          <MarkdownBox
            label="Home text"
            text={homeText}
            onChange={(text) => change({ homeText: text })}
            theirs={draft?.wasRefused && homeText !== saved.homeText ? saved.homeText : undefined}
          />
        </Form>
        {draft && <NotSavedYet onDiscard={() => DRAFTS.set("draft", undefined)} />}
      </section>
      <section className="stack" aria-label="Preview" style={colours(accent && palette ? palette : null)}>
        {["light", "dark"].map((scheme) => (
          <div key={scheme} className={`scheme ${scheme} stack`}>
            <p className="name">
              <Logo logo={logo} />
              {library.name}
            </p>
            <Markdown text={homeText} />
            <p className="row">
              <span className="button primary">A button</span>
              <span className="like-link">A link</span>
            </p>
          </div>
        ))}
      </section>
    </div>
  );
}

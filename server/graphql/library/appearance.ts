import {
  type Appearance,
  appearanceOf,
  type Logo,
  previewAppearance,
  updateAppearance,
} from "../../library/appearance/appearance.ts";
import {
  findOwnPage,
  listOwnPages,
  type PageName,
  removeOwnPage,
  saveOwnPage,
} from "../../library/appearance/pages.ts";
import { type Palette, paletteOf, type Shades } from "../../library/appearance/shades.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";

const ShadesType = builder.objectRef<Shades>("Shades").implement({
  description: "What is made of the accent colour in one scheme, each as `#rrggbb`.",
  fields: (t) => ({
    accent: t.exposeString("accent", described("For links and buttons.")),
    onAccent: t.exposeString("onAccent", described("For the text of a button.")),
    wash: t.exposeString("wash", described("A tint behind ordinary text.")),
  }),
});

const PaletteType = builder.objectRef<Palette>("Palette").implement({
  description: "Shades of the accent colour, with a contrast of at least 4.5 to 1.",
  fields: (t) => ({
    light: t.expose("light", { type: ShadesType, description: "On light pages." }),
    dark: t.expose("dark", { type: ShadesType, description: "On dark pages." }),
  }),
});

const LogoType = builder.objectRef<Logo>("Logo").implement({
  description: "The library's logo, drawn as a PNG.",
  fields: (t) => ({
    url: t.exposeString("url", described("Where the picture is.")),
    width: t.exposeInt("width", described("In pixels.")),
    height: t.exposeInt("height", described("In pixels.")),
    faintOn: t.exposeString("faintOn", maybe("`light` or `dark`, if it needs a plate behind it on such pages.")),
  }),
});

const AppearanceType = builder.objectRef<Appearance>("Appearance").implement({
  description: "How the library looks.",
  fields: (t) => ({
    accent: t.exposeString("accent", maybe("The colour that an admin chose.")),
    palette: t.field({
      type: PaletteType,
      ...maybe("What the pages make of it."),
      resolve: ({ accent }) => (accent === null ? null : paletteOf(accent)),
    }),
    logo: t.expose("logo", { type: LogoType, ...maybe("It stands beside the library's name.") }),
    homeText: t.exposeString("homeText", described("For the home page, in Markdown.")),
    version: t.exposeInt("version", described("For `updateAppearance`.")),
  }),
});

const PageNameType = builder.objectRef<PageName>("OwnPageName").implement({
  description: "One of the library's own pages, without its text.",
  fields: (t) => ({
    slug: t.exposeString("slug", described("For `ownPage`.")),
    title: t.exposeString("title", described("Its heading.")),
  }),
});

const PageType = builder.prismaObject("OwnPage", {
  description: "A page that admins wrote, such as About or a policy. Anyone can read it.",
  fields: (t) => ({
    slug: t.exposeString("slug", described("It is at `/pages/SLUG`.")),
    title: t.exposeString("title", described("Its heading.")),
    text: t.exposeString("text", described("In Markdown.")),
    version: t.exposeString("version", described("For `saveOwnPage` and `removeOwnPage`.")),
  }),
});

const changes = builder.args((t) => ({
  accent: t.string(described("As `#rrggbb`. Empty for Recto's own.")),
  homeText: t.string(described("In Markdown.")),
  logo: t.string(described("An SVG, PNG, JPEG, WebP or GIF file of up to 2 MB, in base64. Empty for none.")),
}));

builder.queryFields((t) => ({
  appearance: t.field({
    type: AppearanceType,
    description: "The library's logo, colour and home text.",
    resolve: (_, __, { caller }) => appearanceOf(caller.library),
  }),
  previewAppearance: t.field({
    type: AppearanceType,
    description: "What would be made of just these. For admins.",
    args: changes,
    resolve: (_, args, { caller }) => previewAppearance(caller, withoutNulls(args)),
  }),
  ownPages: t.field({
    type: [PageNameType],
    description: "The library's own pages, the oldest first.",
    resolve: (_, __, { caller }) => listOwnPages(caller.library),
  }),
  ownPage: t.field({
    type: PageType,
    ...maybe("One of the library's own pages."),
    args: { slug: t.arg.string(needed("The end of its address.")) },
    resolve: (_, { slug }, { caller }) => findOwnPage(caller.library, slug),
  }),
}));

builder.mutationFields((t) => ({
  updateAppearance: t.field({
    type: AppearanceType,
    description: "Changes the logo, the colour or the home text. What is left out stays. For admins.",
    args: {
      ...changes,
      version: t.arg.int(described("The version that you saw. If there is a newer one, nothing changes.")),
    },
    resolve: (_, { version, ...args }, { caller }) =>
      updateAppearance(caller, withoutNulls(args), version ?? undefined),
  }),
  saveOwnPage: t.field({
    type: PageType,
    description: "Adds a page, or replaces one. For admins.",
    args: {
      slug: t.arg.string(needed("The end of its address.")),
      title: t.arg.string(needed("Its heading.")),
      text: t.arg.string(needed("In Markdown.")),
      version: t.arg.string(described("The version that it replaces. None for a new page.")),
    },
    resolve: (_, { version, ...page }, { caller }) => saveOwnPage(caller, page, version ?? undefined),
  }),
  removeOwnPage: t.boolean({
    description: "Removes a page for good. For admins.",
    args: {
      slug: t.arg.string(needed("The end of its address.")),
      version: t.arg.string(needed("The version that you saw.")),
    },
    resolve: (_, { slug, version }, { caller }) => removeOwnPage(caller, slug, version).then(() => true),
  }),
}));

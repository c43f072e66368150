import type { CSSProperties, ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { LookFragment } from "@/_lib/generated/graphql";

graphql(`
  fragment Look on Appearance {
    logo {
      url
      width
      height
      faintOn
    }
    palette {
      light {
        accent
        onAccent
        wash
      }
      dark {
        accent
        onAccent
        wash
      }
    }
  }
`);

/** The variables that base.css reads. With no palette each is unset, and so Recto's own colour shows. */
export function colours(palette: LookFragment["palette"]): CSSProperties {
  return Object.fromEntries(
    (["light", "dark"] as const).flatMap((scheme) => [
      [`--${scheme}-accent`, palette?.[scheme].accent ?? "initial"],
      [`--${scheme}-on-accent`, palette?.[scheme].onAccent ?? "initial"],
      [`--${scheme}-accent-wash`, palette?.[scheme].wash ?? "initial"],
    ]),
  );
}

/** The library's name always stands beside it, so it has no words of its own. */
export function Logo({ logo }: Pick<LookFragment, "logo">): ReactNode {
  if (!logo) return null;
  const { url, width, height, faintOn } = logo;
  return <img className="logo" src={url} alt="" width={width} height={height} data-faint-on={faintOn} />;
}

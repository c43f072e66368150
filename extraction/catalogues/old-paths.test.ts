import { expect, test } from "vitest";
import { itemPathOf } from "./old-paths.ts";

test.each([
  ["/handle/1721.1/42", "/handle/1721.1/42"],
  ["/xmlui/handle/1721.1/42/", "/handle/1721.1/42"],
  ["/jspui/handle/1721.1/42;jsessionid=A1", "/handle/1721.1/42"],
  ["/handle/1721.1%2F42", "/handle/1721.1/42"],
  ["/xmlui/bitstream/handle/20.500.1/ab42/a%20b.pdf", "/handle/20.500.1/ab42"],
  ["/jspui/bitstream/1721.1/42/1/a.pdf", "/handle/1721.1/42"],
  ["/items/0b1c2d3e-0000-4000-8000-123456789abc/full", "/items/0b1c2d3e-0000-4000-8000-123456789abc"],
  ["/123", "/123"],
  ["/123/", "/123"],
  ["/id/eprint/123", "/123"],
  ["/id/eprint/123/2/a.pdf", "/123"],
  ["/123/1.haspreviewThumbnailVersion/a.pdf", "/123"],
  ["/archive/00000123/", "/123"],
  ["/handle/1721.1", undefined],
  ["/records/123", undefined],
  ["/2004/annual-report", undefined],
  ["/123abc", undefined],
])("%s leads to %s", (path, item) => expect(itemPathOf(path)).toBe(item));

import { strToU8, zipSync } from "fflate";

// One made-up report in each format, with all that must not reach a reader: a deletion, a comment, and properties
// that a program filled in.

export const TITLE = "Tides of the Lower Estuary";
export const CREATORS = ["Quill, Ada", "Brindle, Tam"];
/** No page and no value may have these. */
export const UNPRINTED = /struckout|remarked|whispered|admin|Microsoft Word/i;
const BYLINE = "Ada Quill and Tam Brindle";
const DATE = "3 May 2001";

export interface Options {
  footer?: string;
  /** Of a picture that is not in the file. */
  link?: string;
}

export const zipOf = (parts: Record<string, string | Uint8Array>): Buffer =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(parts).map(([name, part]) => [name, typeof part === "string" ? strToU8(part) : part]),
      ),
    ),
  );

const OPEN_XML = "http://schemas.openxmlformats.org";
const RELATION = `${OPEN_XML}/officeDocument/2006/relationships`;
const OFFICE_NAMES = `xmlns:r="${RELATION}" xmlns:a="${OPEN_XML}/drawingml/2006/main"
  xmlns:w="${OPEN_XML}/wordprocessingml/2006/main" xmlns:p="${OPEN_XML}/presentationml/2006/main"
  xmlns:wp="${OPEN_XML}/drawingml/2006/wordprocessingDrawing" xmlns:pic="${OPEN_XML}/drawingml/2006/picture"
  xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"`;

const relations = (targets: Record<string, string | undefined>): string =>
  `<Relationships xmlns="${OPEN_XML}/package/2006/relationships">${Object.entries(targets)
    .map(([id, target]) => {
      if (!target) return "";
      const mode = target.includes(":") ? 'TargetMode="External"' : "";
      return `<Relationship Id="${id}" Type="${RELATION}/${id.replace(/\d$/, "")}" Target="${target}" ${mode}/>`;
    })
    .join("")}</Relationships>`;

export function openXml(main: string, type: string, parts: Record<string, string>): Buffer {
  return zipOf({
    "[Content_Types].xml": `<Types xmlns="${OPEN_XML}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="xml" ContentType="application/xml"/>
      <Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`,
    "_rels/.rels": relations({ officeDocument: main, "core-properties": "core.xml" }),
    "core.xml": `<coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:title>Microsoft Word - tides_v3.doc</dc:title><dc:creator>admin</dc:creator></coreProperties>`,
    ...parts,
  });
}

const run = (text: string): string => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const mark = (kind: string): string => `<w:r><w:fldChar w:fldCharType="${kind}"/></w:r>`;
const field = (instruction: string, saved: string): string =>
  `${mark("begin")}<w:r><w:instrText>${instruction}</w:instrText></w:r>${mark("separate")}${run(saved)}${mark("end")}`;
const styled = (style: string, runs: string): string => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs}</w:p>`;

const LINKED_PICTURE = `<w:p><w:r><w:drawing><wp:inline><wp:extent cx="900000" cy="900000"/><wp:docPr id="1" name="Map"/>
  <a:graphic><a:graphicData uri="${OPEN_XML}/drawingml/2006/picture"><pic:pic>
  <pic:nvPicPr><pic:cNvPr id="1" name="Map"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:link="image"/></pic:blipFill>
  <pic:spPr><a:xfrm><a:ext cx="900000" cy="900000"/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>
  </pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r></w:p>`;

export function docx({ footer = "Harbour Board", link, watermark, body }: Options & Record<string, any> = {}): Buffer {
  const report = `${styled("Title", run("Tides of the Lo") + run("wer Estuary"))}
    ${styled("Centred", run(BYLINE))}${styled("Centred", field('DATE \\@ "d MMMM yyyy"', DATE))}
    <w:p><w:r><w:br w:type="page"/></w:r></w:p>
    <w:p><w:commentRangeStart w:id="1"/>${run("The gauges ")}
      <w:del w:id="2" w:author="Ed"><w:r><w:delText>struckout</w:delText></w:r></w:del>
      <w:moveFrom w:id="3" w:author="Ed">${run("struckout")}</w:moveFrom>
      <w:ins w:id="4" w:author="Ed">${run("counted cormorants")}</w:ins>
      <w:r><w:rPr><w:vanish/></w:rPr><w:t>whispered</w:t></w:r>${run(" in Tromsø.")}
      <w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r></w:p>${link ? LINKED_PICTURE : ""}`;
  const drawn = `<w:r><w:pict><v:shapetype id="_x0000_t136" o:spt="136"><v:textpath on="t"/></v:shapetype>
    <v:shape id="PowerPlusWaterMarkObject1" type="#_x0000_t136" style="position:absolute;width:400pt;height:100pt;rotation:315">
    <v:textpath style="font-size:1pt" string="${watermark}"/></v:shape></w:pict></w:r>`;
  return openXml("word/document.xml", "wordprocessingml.document", {
    "word/document.xml": `<w:document ${OFFICE_NAMES}><w:body>${body ?? report}
      <w:sectPr><w:footerReference w:type="default" r:id="footer"/></w:sectPr></w:body></w:document>`,
    "word/_rels/document.xml.rels": relations({
      styles: "styles.xml",
      footer: "footer.xml",
      comments: "comments.xml",
      image: link,
    }),
    "word/styles.xml": `<w:styles ${OFFICE_NAMES}>
      <w:style w:type="paragraph" w:styleId="Centred"><w:name w:val="Centred"/>
        <w:pPr><w:spacing w:before="600"/><w:jc w:val="center"/></w:pPr><w:rPr><w:sz w:val="26"/></w:rPr></w:style>
      <w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Centred"/>
        <w:pPr><w:spacing w:before="2400"/></w:pPr><w:rPr><w:b/><w:sz w:val="48"/></w:rPr></w:style></w:styles>`,
    "word/footer.xml": `<w:ftr ${OFFICE_NAMES}><w:p>${run(footer)}${watermark ? drawn : ""}</w:p></w:ftr>`,
    "word/comments.xml": `<w:comments ${OFFICE_NAMES}><w:comment w:id="1"><w:p>${run("remarked")}</w:p></w:comment></w:comments>`,
  });
}

export function pptx({ footer = "Harbour Board" }: Options = {}): Buffer {
  const shape = (place: string, top: number, size: number, ...lines: string[]): string => `<p:sp>
    <p:nvSpPr><p:cNvPr id="${top}" name=""/><p:cNvSpPr/><p:nvPr>${place && `<p:ph type="${place}"/>`}</p:nvPr></p:nvSpPr>
    <p:spPr><a:xfrm><a:off x="500000" y="${top}00000"/><a:ext cx="8000000" cy="900000"/></a:xfrm></p:spPr>
    <p:txBody><a:bodyPr/>${lines
      .map((text) => `<a:p><a:pPr algn="ctr"/><a:r><a:rPr sz="${size}00"/><a:t>${text}</a:t></a:r></a:p>`)
      .join("")}</p:txBody></p:sp>`;
  const slide = (tag: string, shapes: string, more = ""): string =>
    `<p:${tag} ${OFFICE_NAMES} ${more}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:${tag}>`;
  const slides = [
    slide("sld", shape("subTitle", 32, 20, BYLINE, DATE) + shape("ctrTitle", 15, 40, TITLE)),
    slide("sld", shape("", 15, 20, "The gauges counted cormorants in Tromsø.")),
    slide("sld", shape("", 15, 20, "whispered"), 'show="0"'),
  ];
  return openXml("ppt/presentation.xml", "presentationml.presentation", {
    "ppt/presentation.xml": `<p:presentation ${OFFICE_NAMES}><p:sldIdLst>
      ${slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="slide${at}"/>`).join("")}</p:sldIdLst>
      <p:sldSz cx="9144000" cy="6858000"/></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations({ slide0: "0.xml", slide1: "1.xml", slide2: "2.xml" }),
    ...Object.fromEntries(
      slides.flatMap((xml, at) => [
        [`ppt/${at}.xml`, xml],
        [`ppt/_rels/${at}.xml.rels`, relations({ slideLayout: "layout.xml", notesSlide: "notes.xml" })],
      ]),
    ),
    "ppt/notes.xml": slide("notes", shape("body", 15, 12, "remarked")),
    "ppt/layout.xml": slide("sldLayout", shape("title", 15, 40, "Click to edit")),
    "ppt/_rels/layout.xml.rels": relations({ slideMaster: "master.xml" }),
    "ppt/master.xml": slide("sldMaster", shape("", 60, 10, footer)).replace(
      "</p:cSld>",
      '</p:cSld><p:sldLayoutIdLst><p:sldLayoutId r:id="slideLayout"/></p:sldLayoutIdLst>',
    ),
    "ppt/_rels/master.xml.rels": relations({ slideLayout: "layout.xml" }),
  });
}

const OASIS = "urn:oasis:names:tc:opendocument:xmlns";
const OPEN_DOCUMENT_NAMES = `xmlns:office="${OASIS}:office:1.0" xmlns:text="${OASIS}:text:1.0" xmlns:style="${OASIS}:style:1.0"
  xmlns:fo="${OASIS}:xsl-fo-compatible:1.0" xmlns:draw="${OASIS}:drawing:1.0" xmlns:svg="${OASIS}:svg-compatible:1.0"
  xmlns:presentation="${OASIS}:presentation:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
  xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2"`;

export function openDocument(kind: string, body: string, master: string, inManifest = ""): Buffer {
  const type = `application/vnd.oasis.opendocument.${kind}`;
  const style = (name: string, paragraph: string, size: number): string => `
    <style:style style:name="${name}" style:family="paragraph"><style:paragraph-properties ${paragraph}/>
    <style:text-properties fo:font-size="${size}pt"/></style:style>`;
  return zipOf({
    mimetype: type,
    "META-INF/manifest.xml": `<m:manifest xmlns:m="${OASIS}:manifest:1.0" m:version="1.2">
      <m:file-entry m:full-path="/" m:media-type="${type}"/><m:file-entry m:full-path="styles.xml" m:media-type="text/xml"/>
      <m:file-entry m:full-path="content.xml" m:media-type="text/xml">${inManifest}</m:file-entry></m:manifest>`,
    "content.xml": `<office:document-content ${OPEN_DOCUMENT_NAMES}><office:automatic-styles>
      ${style("Large", 'fo:text-align="center" fo:margin-top="4cm"', 28)}
      ${style("Centred", 'fo:text-align="center" fo:margin-top="1cm"', 14)}${style("Next", 'fo:break-before="page"', 11)}
      </office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    "styles.xml": `<office:document-styles ${OPEN_DOCUMENT_NAMES}>
      <office:automatic-styles><style:page-layout style:name="Paper"/></office:automatic-styles><office:master-styles>
      <style:master-page style:name="Standard" style:page-layout-name="Paper">${master}</style:master-page>
      </office:master-styles></office:document-styles>`,
  });
}

const ODF_TITLE = `<text:p text:style-name="Large">${TITLE}</text:p>`;
const ODF_BYLINE = `<text:p text:style-name="Centred">${BYLINE}</text:p>`;
const linkedFrame = (link: string | undefined): string =>
  link
    ? `<draw:frame svg:width="3cm" svg:height="2cm"><draw:image xlink:type="simple" xlink:href="${link}"/></draw:frame>`
    : "";

export function odt({ footer = "Harbour Board", link }: Options = {}): Buffer {
  const body = `<text:tracked-changes><text:changed-region xml:id="c1" text:id="c1"><text:deletion>
    <office:change-info><dc:creator>Ed</dc:creator><dc:date>2001-05-03T12:00:00</dc:date></office:change-info>
    <text:p>struckout</text:p></text:deletion></text:changed-region></text:tracked-changes>${ODF_TITLE}${ODF_BYLINE}
    <text:p text:style-name="Centred"><text:date>${DATE}</text:date></text:p>
    <text:p text:style-name="Next">The gauges <text:change text:change-id="c1"/>counted<text:s/>cormorants<office:annotation>
    <text:p>remarked</text:p></office:annotation> in Tromsø.${linkedFrame(link)}</text:p>`;
  return openDocument("text", body, `<style:footer><text:p>${footer}</text:p></style:footer>`);
}

export function odp({ footer = "Harbour Board", link }: Options = {}): Buffer {
  const box = (top: number, text: string): string =>
    `<draw:frame svg:x="1cm" svg:y="${top}cm" svg:width="18cm" svg:height="2cm"><draw:text-box>${text}</draw:text-box></draw:frame>`;
  const slide = (shapes: string): string => `<draw:page draw:master-page-name="Standard">${shapes}</draw:page>`;
  const notes = `<presentation:notes>${box(2, "<text:p>remarked</text:p>")}</presentation:notes>`;
  const slides = [
    box(3, ODF_TITLE) + box(9, `${ODF_BYLINE}<text:p text:style-name="Centred">${DATE}</text:p>`) + notes,
    box(3, "<text:p>The gauges counted cormorants in Tromsø.</text:p>") + linkedFrame(link),
  ];
  return openDocument("presentation", slides.map(slide).join(""), box(18, `<text:p>${footer}</text:p>`));
}

export function rtf({ footer = "Harbour Board", link }: Options = {}): Buffer {
  const picture = link ? String.raw`{\field{\*\fldinst INCLUDE{\b PICTURE} "${link}" \\d}{\fldrslt }}` : "";
  return Buffer.from(String.raw`{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Serif;}{\f1\fcharset204 Serif;}}
{\info{\title Microsoft Word - tides_v3.doc}{\author admin}}{\footer\pard ${footer}\par}
\pard\qc\sb2400{\b\fs48 ${TITLE}}\par
\pard\qc\sb600\fs26 ${BYLINE}\par
{\field{\*\fldinst DATE \\@ "d MMMM yyyy"}{\fldrslt ${DATE}}}\par
\pard\plain\page The gauges {\deleted\revauthdel1 struckout}{\revised counted cormorants}{\v whispered}
{\*\atnid Ed}\chatn{\*\annotation remarked} in Troms\'f8. {\f1 \'ec\'ee\'f0\'e5} \u955?\u943\'3f\u956?\u957?\u951?${picture}\par}`);
}

const EPUB_METADATA = `<dc:title id="t">${TITLE}</dc:title><dc:title id="s">A Field Guide</dc:title>
  <meta refines="#s" property="title-type">subtitle</meta>
  <dc:creator>Ada Quill</dc:creator><dc:creator opf:role="aut" opf:file-as="Brindle, Tam">Tam Brindle</dc:creator>
  <dc:creator id="c">Ines Varga</dc:creator><meta refines="#c" property="role">trl</meta>
  <dc:contributor opf:role="bkp">A converter 7.1</dc:contributor>
  <dc:identifier>urn:uuid:0a1b2c3d-1111-4222-8333-444455556666</dc:identifier><dc:identifier>urn:isbn:9780306406157</dc:identifier>
  <dc:date opf:event="modification">2020-01-01</dc:date><dc:date>2001-05-03T00:00:00+00:00</dc:date>
  <dc:publisher>Norhaven Press</dc:publisher><dc:language>en-GB</dc:language><dc:subject>Tides</dc:subject>
  <dc:description>&lt;p&gt;How the &lt;i&gt;water&lt;/i&gt; moves.&lt;/p&gt;</dc:description>`;

export function epub({ footer = "Harbour Board", metadata = EPUB_METADATA, more = {} } = {}): Buffer {
  const chapter = (html: string): string => `<html><head><title>whispered</title></head><body>${html}</body></html>`;
  return zipOf({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>',
    "book/a.opf": `<package xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:opf="http://www.idpf.org/2007/opf">
      <metadata>${metadata}</metadata><manifest><item id="b" href="text/one%20more.xhtml" media-type="application/xhtml+xml"/>
      <item id="a" href="title.xhtml" media-type="application/xhtml+xml"/></manifest>
      <spine><itemref idref="a"/><itemref idref="b"/></spine></package>`,
    "book/title.xhtml": chapter(`<h1>${TITLE}</h1><p>${BYLINE}</p><p>${footer}</p>`),
    "book/text/one more.xhtml": chapter(
      "<p>The gauges <del>struckout</del>counted <i>cormorants</i> in Troms&oslash;.</p>",
    ),
    ...more,
  });
}

export const text = ({ footer = "Harbour Board" }: Options = {}): string =>
  `${TITLE}\n==========================\n\n${BYLINE}\n\n${DATE}\n\n${footer}\n\fThe gauges counted cormorants in Tromsø.\n`;

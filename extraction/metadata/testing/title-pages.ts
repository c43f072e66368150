import type { Block, Layout } from "../../layout/model.ts";
import { block, layout, line, page } from "../../layout/testing/pages.ts";

// Title pages of kinds that the generators do not make. All names and works here are made up.

const onePage = (...blocks: Block[]): Layout => layout([page(blocks)]);
const heading = (text: string, top: number): Block => block(text, { top, left: 80, size: 12, bold: true });
const prose = (sentence: string, top: number, count: number): Block =>
  block(Array(count).fill(sentence).join("\n"), { top, left: 80 });

const ENGLISH = "We read the gauges of the estuary at every tide, and found that the winter readings agree.";
const FRENCH = "Nous avons relevé les marégraphes de la vallée à chaque marée, et les mesures concordent.";
const SPANISH = "Leímos los mareógrafos del estuario en cada marea, y las lecturas del invierno coinciden.";

const title = block("Tides of the Lower Estuary in Winter", { top: 150, size: 20, bold: true });
const byline = block("Ada Quill and Tam Brindle", { top: 200, size: 12 });
const article = [
  title,
  byline,
  block("Tidal Laboratory, Norhaven University", { top: 218 }),
  heading("Abstract", 270),
  prose(ENGLISH, 290, 4),
  block("Keywords: tides; gauges; estuaries", { top: 350, left: 80 }),
  heading("1 Introduction", 390),
  prose(ENGLISH, 410, 13),
];
const cover = [
  block("Norhaven Harbour Board Working Paper No. 96-12", { top: 70, size: 13 }),
  title,
  byline,
  block("March 1996", { top: 400, size: 12 }),
];

export const TITLE_PAGES: Record<string, Layout> = {
  "an article with its citation and licence": onePage(
    block("Estuary Letters 13 (2004) 11–49", { top: 40, size: 8 }),
    ...article,
    block("© 2004 The Estuary Society. Licensed under CC BY 4.0.\ndoi:10.5555/estuary.2004.13", { top: 730, size: 8 }),
  ),
  "a paper of a meeting": onePage(
    ...article,
    block("Proceedings of the Third Workshop on Tides, pages 11–19, Norhaven, 2004", { top: 740, size: 8 }),
  ),
  "a preprint with a stamp up its margin": layout([
    page(article, { stamps: [line("arXiv:2103.99999v2 [physics.ao-ph] 4 Mar 2021", { top: 300, left: 10 })] }),
  ]),
  "a working paper": onePage(...cover),
  "a working paper with a watermark": layout([page(cover, { stamps: [line("Confidential", { top: 500, size: 40 })] })]),
  "a working paper with limited distribution": onePage(
    ...cover,
    block("Distribution authorized to U.S. Government agencies only.", { top: 650 }),
  ),
  "a title that only speaks of secrets": onePage(
    block("Confidential Records in Harbour Offices", { top: 150, size: 20, bold: true }),
    byline,
    block("4 May 1998", { top: 400, size: 12 }),
  ),
  "a German thesis": onePage(
    block("Gezeiten und Strömungen in der unteren Flussmündung", { top: 130, size: 18, bold: true }),
    block("Dissertation\nzur Erlangung des Doktorgrades\nder Universität Norhafen", { top: 240, size: 12 }),
    block("vorgelegt von", { top: 340, size: 12 }),
    block("Jördis Federkiel", { top: 365, size: 14 }),
    block("Betreuer: Prof. Dr. Ivo Marschall", { top: 520, size: 12 }),
    block("Norhafen, im März 2011", { top: 640, size: 12 }),
  ),
  "a French paper with its title translated": onePage(
    block("Les marées de la basse vallée en hiver", { top: 130, size: 20, bold: true }),
    block("The tides of the lower valley in winter", { top: 160, size: 15, italic: true }),
    block("Élodie Plumet et Benoît de la Grève", { top: 205, size: 12 }),
    block("Laboratoire des marées, Université de Norhavre", { top: 223 }),
    heading("Résumé", 270),
    prose(FRENCH, 290, 4),
    block("Mots-clés : marées, marégraphes, estuaires", { top: 350, left: 80 }),
    heading("1 Introduction", 390),
    prose(FRENCH, 410, 13),
    block("Revue des marées, vol. 7, no 2, 2009, p. 31-48", { top: 740, size: 8 }),
  ),
  "a Spanish working paper in capitals": onePage(
    block("Documento de trabajo 2018/3", { top: 70, size: 13 }),
    block("LAS MAREAS DEL ESTUARIO EN INVIERNO", { top: 150, size: 18, bold: true }),
    block("Inés García Plumero y Tomás de la Ribera", { top: 200, size: 12 }),
    block("15 de octubre de 2018", { top: 240, size: 12 }),
    heading("Resumen", 300),
    prose(SPANISH, 320, 4),
    block("Instituto de Estudios Costeros", { top: 680, size: 12 }),
  ),
  "a Finnish report with an ISBN": onePage(
    block("Vuorovesi ja virtaukset jokisuistossa talvella", { top: 150, size: 20, bold: true }),
    block("Aino Sulkanen ja Tuomas Rantala", { top: 210, size: 12 }),
    block("Norsataman yliopisto\n2015", { top: 600, size: 12 }),
    block("ISBN 978-0-00-000000-2", { top: 700 }),
  ),
  "a Russian report": onePage(
    block("Институт морских исследований", { top: 70, size: 12 }),
    block("Приливы и течения в устье реки зимой", { top: 220, size: 20, bold: true }),
    block("А. Б. Перова, Т. В. Бережной", { top: 280, size: 12 }),
    block("2007", { top: 680, size: 12 }),
  ),
  "a Chinese report": onePage(
    block("HRL/T 1234—2012", { top: 90, right: 540, size: 13 }),
    block("河口冬季潮汐观测方法", { top: 250, size: 26 }),
    block("Methods for observing winter tides in estuaries", { top: 300, size: 13 }),
    block("2012年5月4日", { top: 660, size: 12 }),
  ),
};

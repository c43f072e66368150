import { InputError } from "../../input-error.ts";

/** Tesseract's names for the languages of the scans, from RECTO_OCR_LANGUAGES: "eng+fra", or "eng, fra". */
export function ocrLanguages(setting = process.env.RECTO_OCR_LANGUAGES ?? ""): string[] {
  const named = setting.toLowerCase().match(/[^\s,+]+/g);
  const languages = [...new Set(named)];
  const wrong = languages.find((language) => !/^[a-z]{3}(_[a-z]+)*$/.test(language));
  if (wrong === undefined) return languages.length > 0 ? languages : ["eng"];
  throw new InputError(
    "OCR_LANGUAGE",
    `RECTO_OCR_LANGUAGES takes Tesseract's language codes, such as "eng+fra+chi_sim", but has "${wrong}".`,
  );
}

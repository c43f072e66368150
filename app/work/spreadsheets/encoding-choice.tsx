import type { ReactNode } from "react";
import { Options, Select } from "@/_ui/forms/labelled";

const ENCODINGS = {
  "windows-1252": "Windows, western Europe and the Americas",
  "windows-1250": "Windows, central Europe",
  "windows-1251": "Windows, Cyrillic",
  "windows-1253": "Windows, Greek",
  "windows-1254": "Windows, Turkish",
  "windows-1257": "Windows, Baltic",
  macintosh: "Mac, western",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-16le": "Unicode (UTF-16)",
};

export function EncodingChoice({
  value = "",
  disabled,
  onChoose,
}: {
  value?: string | undefined;
  disabled: boolean;
  onChoose(encoding: string): void;
}): ReactNode {
  return (
    <Select
      label="The file’s encoding"
      hint="Check the letters in the changes before you apply them."
      value={value}
      disabled={disabled}
      onChange={({ target }) => onChoose(target.value)}
    >
      <option value="" disabled>
        Choose where it was saved
      </option>
      <Options of={Object.entries(ENCODINGS)} />
    </Select>
  );
}

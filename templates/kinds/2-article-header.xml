<?xml version="1.0" encoding="UTF-8"?>
<!-- A title in large type, the authors under it, and then the abstract. -->
<structdef name="Article header">
  <require>startswith("Abstract") or startswith("Résumé") or startswith("Zusammenfassung") or startswith("Resumen")</require>
  <anchor name="heading">
    <begin inclusive="current">startswith("Abstract") or startswith("Résumé") or startswith("Zusammenfassung") or startswith("Resumen")</begin>
  </anchor>
  <title>
    <begin inclusive="current">largest(above(heading) and words(2))</begin>
    <end inclusive="before">stylechange</end>
  </title>
  <creator>
    <within>below(title) and above(heading)</within>
    <keep>nameformat and samestyle(first(nameformat))</keep>
  </creator>
</structdef>

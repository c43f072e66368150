<?xml version="1.0" encoding="UTF-8"?>
<!-- Often typed in one size, so the title is known by its place: first, above the author and the formula. -->
<structdef name="Thesis title page">
  <require>like("partial fulfillment") or like("for the degree of") or equals("A Thesis") or equals("A Dissertation")</require>
  <title>
    <begin inclusive="current">words(2) and !contains("University")</begin>
    <end inclusive="before">equals("by") or startswith("by") or gap(2) or like("Thesis") or like("Dissertation")</end>
  </title>
  <creator>
    <begin inclusive="current">after(title) and nameformat</begin>
  </creator>
  <date>
    <begin inclusive="current">after(creator) and dateformat and words(1, 5)</begin>
  </date>
</structdef>

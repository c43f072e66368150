<?xml version="1.0" encoding="UTF-8"?>
<!-- A title in the largest type, then the authors, and a date on a line of its own. -->
<structdef name="Report cover">
  <title>
    <begin inclusive="current">largest(words(2) and region(0, 0, 1, 0.7))</begin>
    <end inclusive="before">stylechange or gap(2)</end>
  </title>
  <creator>
    <begin inclusive="current">after(title) and nameformat</begin>
    <end inclusive="before">!nameformat or stylechange</end>
  </creator>
  <date>
    <begin inclusive="current">dateformat and words(1, 3)</begin>
  </date>
</structdef>

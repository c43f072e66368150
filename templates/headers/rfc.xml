<?xml version="1.0" encoding="UTF-8"?>
<!--
  The first-page header of an RFC, as RFC 7322 (section 4.1) and RFC 7841 lay it down: the stream and the number on the
  left, and on the right each author as initials and family name, their organisations, and the month.
-->
<structdef name="RFC header">
  <require>startswith("Request for Comments") and region(0, 0, 0.6, 0.3)</require>
  <anchor name="month">
    <begin inclusive="current">dateformat and words(1, 3) and region(0.5, 0, 1, 0.6)</begin>
  </anchor>
  <identifier min="1">
    <begin inclusive="current">startswith("Request for Comments")</begin>
    <take as="RFC $1">(\d+)</take>
  </identifier>
  <date>
    <begin inclusive="current">month</begin>
  </date>
  <creator>
    <within>above(month) and region(0.55, 0, 1, 0.6)</within>
    <keep>matches("^(\p{Lu}\p{Ll}?(\.[ -]?|-))+( ?\S+){1,3}$") and nameformat</keep>
  </creator>
  <title order="rows">
    <begin inclusive="current">below(month) and gap(0.8)</begin>
    <end inclusive="before">gap(0.8)</end>
  </title>
  <publisher>
    <begin inclusive="current">above(identifier) and matches("\((IETF|IAB|IRTF)\)$")</begin>
  </publisher>
  <type><constant>report</constant></type>
</structdef>

<?xml version="1.0" encoding="UTF-8"?>
<!--
  Standard Form 298, the Report Documentation Page, in its revisions of 1989, 1998 and 2020. Its cells are
  renumbered from one revision to the next, so they are known by their wording alone.
-->
<structdef name="SF-298">
  <require>like("Report Documentation") or like("Standard Form 298") or contains("0704-0188")</require>
  <require>like("Dates Covered") or like("Agency Use Only") or like("Standard Form 298")</require>
  <require>like("Title and Subtitle") or like("Subject Terms") or like("Supplementary Notes")</require>

  <label>Report Documentation Page</label>
  <label>Agency Use Only</label>
  <label>Report Type and Dates Covered</label>
  <label>Dates Covered</label>
  <label>Program Element Number</label>
  <label>Project Number</label>
  <label>Task Number</label>
  <label>Work Unit Number</label>
  <label>Sponsor/Monitor's Acronym(s)</label>
  <label>Supplementary Notes</label>
  <label>Distribution Code</label>
  <label>Number of Pages</label>
  <label>Price Code</label>
  <label>Security Classification</label>
  <label>Limitation of Abstract</label>
  <label>Name of Responsible Person</label>

  <title>
    <cell>Title and Subtitle</cell>
    <!-- The mark of an unclassified title. -->
    <replace>^\(U\)|\(U\)\W*$</replace>
  </title>
  <creator>
    <cell>Author(s)</cell>
  </creator>
  <affiliation>
    <cell>Performing Organization Name(s) and Address(es)</cell>
    <begin>any</begin>
  </affiliation>
  <date>
    <cell>Report Date</cell>
    <!-- The form asks for DD-MM-YYYY, which settles the order. -->
    <replace with="$3-$2-$1">\b(\d\d) ?[-–] ?(0[1-9]|1[0-2]) ?[-–] ?(\d{4})\b</replace>
  </date>
  <identifier>
    <cell>Sponsoring/Monitoring Agency Report Number</cell>
    <cell>Sponsor/Monitor's Report Number(s)</cell>
  </identifier>
  <identifier when="always">
    <cell>Performing Organization Report Number</cell>
  </identifier>
  <publisher>
    <cell>Sponsoring/Monitoring Agency Name(s) and Address(es)</cell>
    <begin>!startswith("N/A")</begin>
  </publisher>
  <type>
    <cell>Report Type</cell>
  </type>
  <abstract>
    <cell>Abstract</cell>
    <replace>^\W?Max\S+ 200 words\W?</replace>
  </abstract>
  <subject>
    <cell>Subject Terms</cell>
  </subject>
  <rights>
    <cell>Distribution/Availability Statement</cell>
  </rights>
  <relation lines="separate">
    <cell>Contract Number</cell>
    <cell>Funding Numbers</cell>
    <keep>matches("\d")</keep>
  </relation>
  <relation lines="separate" when="always">
    <cell>Grant Number</cell>
    <keep>matches("\d")</keep>
  </relation>
</structdef>

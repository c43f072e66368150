<?xml version="1.0" encoding="UTF-8"?>
<!--
  DD Form 1473, which Standard Form 298 replaced: the Document Control Data sheet of 1965, and the Report
  Documentation Page of 1973 and of 1983 to 1986. Each cell lists its wordings, the latest first.
-->
<structdef name="DD-1473">
  <require>like("Report Documentation") or like("Document Control Data") or contains("1473")</require>
  <require>
    like("Govt Accession No") or like("Recipient's Catalog Number") or like("Controlling Office Name")
    or like("Restrictive Markings") or like("Personal Author(s)") or like("Originating Activity")
  </require>

  <label>Report Documentation Page</label>
  <label>Govt Accession No.</label>
  <label>Recipient's Catalog Number</label>
  <label>Program Element, Project, Task</label>
  <label>Number of Pages</label>
  <label>Monitoring Agency Name &amp; Address</label>
  <label>Security Class.</label>
  <label>Declassification/Downgrading</label>
  <label>Distribution Statement (of the abstract entered in Block 20</label>
  <label>Supplementary Notes</label>
  <label>Supplementary Notation</label>
  <label>Report Security Classification</label>
  <label>Restrictive Markings</label>
  <label>Office Symbol</label>
  <label>Name of Monitoring Organization</label>
  <label>Source of Funding Numbers</label>
  <label>Time Covered</label>
  <label>Page Count</label>
  <label>COSATI Codes</label>
  <label>Distribution/Availability of Abstract</label>
  <label>Abstract Security Classification</label>
  <label>Total No. of Pages</label>
  <label>Other Report No(s)</label>

  <title>
    <cell>Title (Include Security Classification)</cell>
    <cell>Title (and Subtitle)</cell>
    <cell>Report Title</cell>
    <!-- The mark of an unclassified title. -->
    <replace>^\(U\)|\(U\)\W*$</replace>
  </title>
  <creator>
    <cell>Personal Author(s)</cell>
    <cell>Author(s)</cell>
  </creator>
  <affiliation>
    <cell>Name of Performing Organization</cell>
    <cell>Performing Organization Name and Address</cell>
    <cell>Originating Activity</cell>
    <begin>any</begin>
  </affiliation>
  <date>
    <cell>Date of Report</cell>
    <cell>Report Date</cell>
  </date>
  <identifier>
    <cell>Monitoring Organization Report Number(s)</cell>
    <cell>Report Number</cell>
    <cell>Originator's Report Number(s)</cell>
  </identifier>
  <identifier when="always">
    <cell>Performing Organization Report Number(s)</cell>
    <cell>Performing Org. Report Number</cell>
  </identifier>
  <publisher>
    <cell>Name of Funding/Sponsoring Organization</cell>
    <cell>Controlling Office Name and Address</cell>
    <cell>Sponsoring Military Activity</cell>
    <begin>any</begin>
  </publisher>
  <type>
    <cell>Type of Report &amp; Period Covered</cell>
    <cell>Type of Report</cell>
    <cell>Descriptive Notes</cell>
    <begin>any</begin>
  </type>
  <abstract>
    <cell>Abstract</cell>
    <begin>!like("Continue on reverse") and !like("by block number")</begin>
    <end inclusive="before">contains("1473") or startslike("DD Form") or equals("Form") or startslike("Edition of")</end>
  </abstract>
  <subject>
    <cell>Subject Terms</cell>
    <cell>Key Words</cell>
    <keep>!like("Continue on reverse") and !like("by block number")</keep>
  </subject>
  <rights>
    <cell>Distribution/Availability of Report</cell>
    <cell>Distribution Statement (of this Report)</cell>
    <cell>Distribution Statement</cell>
  </rights>
  <relation lines="separate">
    <cell>Procurement Instrument Identification Number</cell>
    <cell>Contract or Grant Number(s)</cell>
    <cell>Contract or Grant No.</cell>
    <keep>matches("\d")</keep>
  </relation>
</structdef>

/**
 * Figure 3 of Tang, Maly, Zeil, Zubair and others, "Automated Building of OAI Compliant Repository from Legacy
 * Collection" (ELPUB 2006), as printed.
 */
export const FIGURE_3 = `
<?xml version=”1.0” ?> 
<structdef> 
   <title min=”0” max=”1”> 
      <begin inclusive=”current”>largeststrsize(0,0.5)</begin> 
      <end inclusive=”before”>sizechange(1)</end> 
   </title> 
   <creator min=”0” max=”1”> 
      <begin inclusive=”after”>title</begin> 
      <end inclusive=”before”>!nameformat</end> 
   </creator> 
   <date min=”0” max=”1”> 
      <begin inclusive=”current”>dateformat</begin> 
      <end inclusive=”current”>onesection</end> 
   </date> 
</structdef> 
`;

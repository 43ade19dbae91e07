<?xml version="1.0" encoding="UTF-8"?>
<document xmlns="urn:mathlift:document" version="1" corrected="true">
<facts><title>Sums of Squares</title><author>The mathlift project</author><language>en</language><publisher>The mathlift project</publisher><date>2026</date><copyright>MIT OR Apache-2.0</copyright><identifier>urn:mathlift:sample</identifier><producer>The mathlift project</producer></facts>
<source path="squares.pdf" sha256="0000000000000000000000000000000000000000000000000000000000000000"/>
<page source="1" index="1" width="420" height="595" number="11"/>
<page source="1" index="2" width="420" height="595" skew="0.5" number="12"><w at="2 50 30 62 38">12</w> <w at="2 180 30 230 38">SQUARES</w></page>
<page source="1" index="3" width="420" height="595"/>
<body>
<page-break page="1"/>
<title><w>Sums</w> <w>of</w> <w>Squares</w></title>
<transcriber-note>A folded note.</transcriber-note>
<authors><w>The</w> <w>mathlift</w> <w>project</w></authors>
<statement kind="abstract"><label><w style="small-caps">Abstract.</w></label>
<p><w>We</w> <w>add</w> <w>up</w> <w>squares,</w> <w>and</w></p>
</statement>
<heading level="3"><w>say</w> <w>where</w> <w>the</w> <w>sum</w> <w>is</w> <w>used.</w></heading>
<heading id="sums" level="1"><w>1.</w> <w>The</w> <w>sum</w></heading>
<p><w at="1 50 120 66 129">Let</w> <formula at="1 69 123 75 129"><i>n</i></formula> <w>be</w> <w>a</w> <w style="italic">natural</w> <w style="italic" at="1 340 120 370 129, 1 50 132 66 141">number</w><w>,</w><note-mark to="note-1"><w>1</w></note-mark> <w>and</w> <w>let</w> <formula><group><scripts><i>S</i><below><i>n</i></below></scripts><o>∈</o><i face="blackboard">N</i></group></formula> <w>be</w> <w>the</w> <w>sum</w> <w>of</w> <w>the</w> <w>first</w> <formula><i>n</i></formula> <w>squares.</w> <w braille="⠠⠑⠥⠇⠑⠗" speech="Oiler">Euler</w> <w checked="true">kuew</w> <w>that</w></p>
<display><row id="eq-1" punctuation=";"><formula at="1 120 150 300 180"><group><limits><o>∑</o><below><group><i>k</i><o>=</o><n>1</n></group></below><above><i>n</i></above></limits><scripts><i>k</i><above><n>2</n></above></scripts><o>=</o><fraction><group><i>n</i><fenced open="(" close=")"><group><i>n</i><o>+</o><n>1</n></group></fenced><fenced open="(" close=")"><group><n>2</n><i>n</i><o>+</o><n>1</n></group></fenced></group><n>6</n></fraction></group></formula><label><w>(1)</w></label></row></display>
<p continues="true"><w>and</w> <w>that</w> <formula checked="true"><group><radical><group><scripts><i>a</i><above><n>2</n></above></scripts><o>+</o><n>0.25</n></group></radical><o>≤</o><radical><i>α</i><index><n>3</n></index></radical></group></formula> <w>for</w> <w>small</w> <formula checked="true"><i>a</i></formula><w>;</w> <w>see</w> <link to="book-1"><w>[1]</w></link><w>.</w> <w>Signs</w> <w>such</w> <w>as</w> <w>&lt;script&gt;,</w> <w>\input{x},</w> <w>50%</w> <w>and</w> <w>$5</w> <w>&amp;</w> <w>#1_a^b~</w> <w>are</w> <w style="bold">only</w> <w style="underlined">plain</w> <w style="code">text</w><w>,</w> <w>as</w> <w>in</w> <w>Gödel’s</w> <w>“café”.</w></p>
<statement kind="proof"><label><w style="italic">Proof.</w></label>
<p><w>Put</w> <formula speech="x bar equals the log of y prime"><group><accent mark="¯"><i>x</i></accent><o>=</o><function>log</function><scripts><i>y</i><above><o>′</o></above></scripts></group></formula> <w>and</w> <formula braille="⠭⠘⠆"><scripts><i>x</i><above><n>2</n></above></scripts></formula><w>,</w> <w>and</w> <w>count</w> <formula><group><fenced open="(" close=")"><stack><i>n</i><n>2</n></stack></fenced><o>+</o><unread/></group></formula> <w>pairs</w> <w checked="true">or</w> <w checked="true">so</w> <w>in</w> <w>all.</w></p>
</statement>
<statement id="theorem-1" kind="theorem"><label><w style="bold">Theorem</w> <w style="bold">1.</w></label>
<p><w>By</w> <link to="eq-1"><w>(1)</w></link><w>,</w> <w>the</w> <w>limit</w> <page-break page="2"/><w>below</w> <w>exists:</w></p>
<display><row><formula><group><limits><function>lim</function><below><group><i>n</i><o>→</o><i face="roman">∞</i></group></below></limits><fraction><scripts><i>S</i><below><i>n</i></below></scripts><scripts><i>n</i><above><n>3</n></above></scripts></fraction><o>=</o><scripts><o>∫</o><below><n>0</n></below><above><n>1</n></above></scripts><scripts><i>x</i><above><n>2</n></above></scripts><i>d</i><i>x</i></group></formula></row><row punctuation="."><formula><group><o>=</o><fraction><n>1</n><n>3</n></fraction></group></formula><label><w>(2)</w></label></row></display>
</statement>
<heading level="2"><w>1.1.</w> <w>Cases</w> <w>for</w> <formula><i face="script">F</i></formula></heading>
<display><row><formula><group><fenced open="|" close="|"><i>x</i></fenced><o>=</o><fenced open="{"><array align="left"><row><i>x</i><group><text>if </text><i>x</i><o>≥</o><n>0</n></group></row><row><group><o>−</o><i>x</i></group><text>otherwise</text></row></array></fenced></group></formula></row></display>
<display><row><formula><group><prescripts><i face="bold">A</i><above><i>t</i></above></prescripts><o>=</o><fenced open="[" close="]"><array align="centre"><row><n>1</n><group/></row><row><accent mark="ˆ"><i>b</i></accent><i face="fraktur">g</i></row></array></fenced><o>,</o><space/><limits><accent mark="⏟"><group><n>1</n><o>+</o><o>⋯</o><o>+</o><n>1</n></group></accent><below><i>n</i></below></limits></group></formula></row></display>
<list><item><label><w>(a)</w></label>
<p><link to="linked-1"><w>Odd</w></link> <w>squares.</w></p>
<list><item><label><w>(i)</w></label>
<p><w>Small</w> <w>ones.</w></p>
</item></list>
</item><item><label><w>(b)</w></label>
<braille-break kind="line"/>
<p><w>Even</w> <w>squares.</w></p>
</item></list>
<table id="table-1"><caption><w>Table</w> <w>1.</w> <w>Early</w> <w>values.</w></caption><row><cell header="true" columns="2"><w>Values</w></cell></row>
<row><cell><formula><scripts><i>S</i><below><n>2</n></below></scripts></formula></cell><cell><formula checked="true"><group><n>5</n><o>!</o></group></formula></cell></row>
<row><cell header="true" rows="2"><w>later</w></cell><cell><w braille="⠼⠁⠙" speech="a fortnight">14</w></cell></row>
<row><cell/><cell/></row>
<row><cell/></row>
</table>
<figure id="figure-1" at="2 100 300 300 400"><caption><w>Figure</w> <w>1.</w> <w>Growth.</w></caption><lettering><w>height</w> <formula><i>h</i></formula></lettering><description>It climbs.</description><image format="png">iVBORw0KGgoAAAANSUhEUgAAACgAAAAUAQAAAADXPUIWAAAAQUlEQVQI12P4DwIMCPInmHwOJueDyH/1IPIjWPY8mLQHkX/A6h+Dyfkg8l89iPwINuc9mLQHkX/AJn8Hk+cRdgEAb6Zfh4sdIb0AAAAASUVORK5CYII=</image></figure>
<footnote id="note-1"><item><label><w>1</w></label>
<p><w>Zero</w> <w>is</w> <w>left</w> <w>out.</w></p>
</item></footnote>
<transcriber-note>The next print page is torn.</transcriber-note>
<braille-break kind="page"/>
<page-break page="3"/>
<gap at="3 0 0 420 300">the top of the page could not be read</gap>
<heading id="linked-1" level="1"><w>References</w></heading>
<bibliography><item id="book-1"><label><w>[1]</w></label>
<p><w>L.</w> <w>Euler,</w> <w>Institutiones</w> <w>calculi</w> <w>differentialis,</w> <w>1755.</w></p>
</item></bibliography>
</body>
</document>

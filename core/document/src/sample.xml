<?xml version="1.0" encoding="UTF-8"?>
<document xmlns="urn:mathlift:document" version="1">
<facts><title>Sums of Squares</title><author>The mathlift project</author><language>en</language><publisher>The mathlift project</publisher><date>2026</date><copyright>MIT OR Apache-2.0</copyright><identifier>urn:mathlift:sample</identifier><producer>The mathlift project</producer></facts>
<source path="squares.pdf" sha256="0000000000000000000000000000000000000000000000000000000000000000"/>
<page source="1" index="1" width="420" height="595" number="11"/>
<page source="1" index="2" width="420" height="595" skew="0.5" number="12"><w at="2 50 30 62 38">12</w> <w at="2 180 30 230 38">SQUARES</w></page>
<page source="1" index="3" width="420" height="595"/>
<body>
<page-break page="1"/>
<title>Sums of Squares</title>
<authors>The mathlift project</authors>
<statement kind="abstract"><label><w style="small-caps">Abstract.</w></label><p>We add up squares, and say where the sum is used.</p></statement>
<heading id="sums" level="1">1. The sum</heading>
<p><w at="1 50 120 66 129">Let</w> <formula at="1 69 123 75 129"><i>n</i></formula> be a <w style="italic">natural</w> <w style="italic" at="1 340 120 370 129, 1 50 132 66 141">number</w>,<note-mark to="note-1"><w>1</w></note-mark> and let <formula><scripts><i>S</i><below><i>n</i></below></scripts><o>∈</o><i face="blackboard">N</i></formula> be the sum of the first <formula><i>n</i></formula> squares. <w speech="Oiler" braille="⠠⠑⠥⠇⠑⠗">Euler</w> <w certainty="55">knew<or read="n" instead="u"/></w> that</p>
<display><row id="eq-1" punctuation=","><formula at="1 120 150 300 180"><limits><o>∑</o><below><i>k</i><o>=</o><n>1</n></below><above><i>n</i></above></limits><scripts><i>k</i><above><n>2</n></above></scripts><o>=</o><fraction><group><i>n</i><fenced open="(" close=")"><i>n</i><o>+</o><n>1</n></fenced><fenced open="(" close=")"><n>2</n><i>n</i><o>+</o><n>1</n></fenced></group><n>6</n></fraction></formula><label>(1)</label></row></display>
<p continues="true">and that <formula certainty="62"><radical><scripts><i>a</i><above><n>2</n></above></scripts><o>+</o><n>0.25</n></radical><o>≤</o><radical><i>α</i><index><n>3</n></index></radical><or read="α" instead="a"/></formula> for small <formula checked="true"><i>a</i></formula>; see <link to="book-1">[1]</link>. Signs such as &lt;script&gt;, \input{x}, 50% and $5 &amp; #1_a^b~ are <w style="bold">only</w> <w style="underlined">plain</w> <w style="code">text</w>, as in Gödel’s “café”.</p>
<statement id="theorem-1" kind="theorem"><label><w style="bold">Theorem</w> <w style="bold">1.</w></label><p>By <link to="eq-1">(1)</link>, the limit <page-break page="2"/>below exists:</p>
<display><row><formula><limits><function>lim</function><below><i>n</i><o>→</o><i face="roman">∞</i></below></limits><fraction><scripts><i>S</i><below><i>n</i></below></scripts><scripts><i>n</i><above><n>3</n></above></scripts></fraction><o>=</o><scripts><o>∫</o><below><n>0</n></below><above><n>1</n></above></scripts><scripts><i>x</i><above><n>2</n></above></scripts><i>d</i><i>x</i></formula></row><row punctuation="."><formula><o>=</o><fraction><n>1</n><n>3</n></fraction></formula><label>(2)</label></row></display></statement>
<statement kind="proof"><label><w style="italic">Proof.</w></label><p>Put <formula speech="x bar equals the log of y prime"><accent mark="¯"><i>x</i></accent><o>=</o><function>log</function><scripts><i>y</i><above><o>′</o></above></scripts></formula> and <formula braille="⠭⠘⠆"><scripts><i>x</i><above><n>2</n></above></scripts></formula>, and count <formula><fenced open="(" close=")"><stack><i>n</i><n>2</n></stack></fenced><o>+</o><unread/></formula> pairs <gap>a line could not be read</gap> in all.</p></statement>
<heading level="2">1.1. Cases for <formula><i face="script">F</i></formula></heading>
<display><row><formula><fenced open="|" close="|"><i>x</i></fenced><o>=</o><fenced open="{"><array align="left"><row><i>x</i><group><text>if </text><i>x</i><o>≥</o><n>0</n></group></row><row><group><o>−</o><i>x</i></group><text>otherwise</text></row></array></fenced></formula></row></display>
<display><row><formula><prescripts><i face="bold">A</i><above><i>t</i></above></prescripts><o>=</o><fenced open="[" close="]"><array align="centre"><row><n>1</n><group/></row><row><accent mark="ˆ"><i>b</i></accent><i face="fraktur">g</i></row></array></fenced><o>,</o><space/><limits><accent mark="⏟"><n>1</n><o>+</o><o>⋯</o><o>+</o><n>1</n></accent><below><i>n</i></below></limits></formula></row></display>
<list><item><label>(a)</label><p>Odd squares.</p><list><item><label>(i)</label><p>Small ones.</p></item></list></item><item><label>(b)</label><p>Even squares.</p></item></list>
<table id="table-1"><caption>Table 1. Early values.</caption><row><cell header="true" columns="2">Values</cell></row><row><cell><formula><scripts><i>S</i><below><n>2</n></below></scripts></formula></cell><cell>five</cell></row><row><cell rows="2">later</cell><cell>14</cell></row><row><cell>30</cell></row></table>
<figure id="figure-1" at="2 100 300 300 400"><caption>Figure 1. Growth.</caption><lettering>height <formula><i>h</i></formula></lettering><description>A line rises from left to right.</description><image format="png">iVBORw0KGgoAAAANSUhEUgAAACgAAAAUAQAAAADXPUIWAAAAQUlEQVQI12P4DwIMCPInmHwOJueDyH/1IPIjWPY8mLQHkX/A6h+Dyfkg8l89iPwINuc9mLQHkX/AJn8Hk+cRdgEAb6Zfh4sdIb0AAAAASUVORK5CYII=</image></figure>
<code>for k in 1..n:
    total += k * k</code>
<footnote id="note-1"><item><label>1</label><p>Zero is left out.</p></item></footnote>
<transcriber-note>The next print page is torn.</transcriber-note>
<braille-break kind="page"/>
<page-break page="3"/>
<gap at="3 0 0 420 300">the top of the page could not be read</gap>
<heading level="1">References</heading>
<bibliography><item id="book-1"><label>[1]</label><p>L. Euler, Institutiones calculi differentialis, 1755.</p></item></bibliography>
</body>
</document>

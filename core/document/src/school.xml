<?xml version="1.0" encoding="UTF-8"?>
<document xmlns="urn:mathlift:document" version="2">
<facts><title>Number Practice</title><author>The mathlift project</author><language>en</language></facts>
<source path="practice.pdf" sha256="0000000000000000000000000000000000000000000000000000000000000000"/>
<page source="1" index="1" width="420" height="595" number="7"><set-aside reason="hidden-text" box="300 200 340 210"/><set-aside reason="furniture" box="50 560 150 580"/></page>
<page source="1" index="2" width="420" height="595" number="8" doubt="content" certainty="45"/>
<body>
<page-break page="1"/>
<title>Number Practice</title>
<container kind="slide"><heading level="1">Warming up</heading>
<p>On the 1<w style="raised">st</w> day we drank H<w style="lowered">2</w>O, <w style="struck">not</w> <w style="struck">tea,</w> and said <w language="fr">merci</w> <w language="fr">beaucoup</w>.</p>
<p>Press <picture name="the root key" at="1 80 140 96 148"><image format="png">iVBORw0KGgoAAAANSUhEUgAAACgAAAAUAQAAAADXPUIWAAAAQUlEQVQI12P4DwIMCPInmHwOJueDyH/1IPIjWPY8mLQHkX/A6h+Dyfkg8l89iPwINuc9mLQHkX/AJn8Hk+cRdgEAb6Zfh4sdIb0AAAAASUVORK5CYII=</image></picture> twice. <remark>Key names vary</remark></p></container>
<container kind="box" id="rule"><heading level="2">Remember</heading><p>Name the arc <formula><accent mark="⌢"><i>A</i><i>B</i></accent></formula>, the ray <formula><accent mark="→"><i>C</i><i>D</i></accent></formula> and the line <formula><accent mark="↔"><i>E</i><i>F</i></accent></formula>.</p></container>
<container kind="sidebar" doubt="order" certainty="55"><p>Sums were once done on slates.</p></container>
<container kind="speech-bubble"><p>Check your answer!</p></container>
<instructions>Answer every question. Use <link to="rule">the box</link> if you need it.</instructions>
<question id="question-1"><label>1.</label><p>A square has <blank shape="line" at="1 120 200 160 210"/> sides and <blank shape="box"/> corners.</p><marks>(1 mark)</marks></question>
<question><label>2.</label><p>Fill in what is missing.</p>
<part><label>(a)</label><p><formula><n>18</n><o>+</o><blank shape="line"/><o>=</o><n>30</n></formula></p></part>
<part><label>(b)</label><p>Cancel first.</p>
<part><label>(i)</label><p><formula><fraction><group><enclosed by="strike"><n>3</n></enclosed><o>×</o><n>5</n></group><enclosed by="strike"><n>3</n></enclosed></fraction><o>=</o><enclosed by="box"><n>5</n></enclosed></formula></p><container kind="side-comment"><p>Divide above and below.</p></container></part>
<part doubt="kind" certainty="60"><label>(ii)</label><p><formula><n>7</n><enclosed by="long-division"><n>91</n></enclosed></formula> is <formula><enclosed by="circle"><i>q</i></enclosed></formula>.</p><working-space at="1 50 300 370 380"/><marks>(2)</marks></part></part>
<marks>(Total 5 marks)</marks></question>
<question><label>3.</label><p>Which is <formula certainty="58" at="1 100 400 130 410"><n>11</n><o>+</o><n>1</n><or read="1" instead="7" at="1 124 400 130 410"/></formula>?</p>
<choice><label>A</label><p>twelve</p></choice>
<choice><label>B</label><p>eighteen</p></choice></question>
<page-break page="2"/>
<heading level="1">Setting out</heading>
<display><row><formula><spatial kind="arithmetic"><row carries="true"><group/><group/><n>1</n><group/></row><row><group/><n>5</n><n>2</n><n>9</n></row><row ruled="true"><o>+</o><group/><n>3</n><n>4</n></row><row><group/><n>5</n><blank shape="box"/><n>3</n></row></spatial></formula></row></display>
<display><row><formula><spatial kind="long-division" bars="2"><row ruled="true"><group/><n>1</n><n>3</n></row><row><n>5</n><n>6</n><n>5</n></row><row ruled="true"><group/><n>5</n><group/></row><row><group/><n>1</n><n>5</n></row></spatial></formula></row></display>
<display><row><formula><fenced open="{"><spatial kind="system"><row><i>x</i><o>+</o><i>y</i><o>=</o><n>9</n></row><row><group/><group/><i>y</i><o>=</o><n>4</n></row></spatial></fenced></formula></row></display>
<display><row><formula><fenced open="[" close="]"><spatial kind="matrix" bars="3"><row><n>1</n><n>1</n><n>9</n></row><row><n>0</n><n>1</n><n>4</n></row></spatial></fenced></formula></row></display>
<table doubt="kind" certainty="50"><row><cell header="true">Shape</cell><cell header="true">Facts</cell></row>
<row><cell>ramp<blocks><figure><description>A slope.</description><image format="png">iVBORw0KGgoAAAANSUhEUgAAACgAAAAUAQAAAADXPUIWAAAAQUlEQVQI12P4DwIMCPInmHwOJueDyH/1IPIjWPY8mLQHkX/A6h+Dyfkg8l89iPwINuc9mLQHkX/AJn8Hk+cRdgEAb6Zfh4sdIb0AAAAASUVORK5CYII=</image></figure></blocks></cell><cell><blocks><p>It rises.</p><list><item><label>•</label><p>Its height is <formula><i>h</i></formula>.</p></item></list></blocks></cell></row>
<row><cell>step</cell><cell><blank shape="line"/></cell></row></table>
<figure at="2 100 300 300 400" doubt="content" certainty="65"><caption>A walk.</caption><description generated="true">A line rises through <formula><fenced open="(" close=")"><n>2</n><o>,</o><n>6</n></fenced></formula>.</description><scene>
<shape kind="line" points="110 390, 290 310"/><shape kind="point" points="290 310" filled="true"/><shape kind="grid-line" points="110 310, 290 310" dashed="true"/>
<label shape="2"><formula><i>P</i></formula></label>
<axis direction="horizontal"><label>hours</label><tick position="110" value="0"/><tick position="290" value="2"/></axis>
<axis direction="vertical"><tick position="390" value="0"/><tick position="310" value="6"/></axis>
<series><label>Asha</label><value x="0" y="0"/><value x="1.5" y="4.5"/><value x="2" y="6"/></series></scene><image format="png">iVBORw0KGgoAAAANSUhEUgAAACgAAAAUAQAAAADXPUIWAAAAQUlEQVQI12P4DwIMCPInmHwOJueDyH/1IPIjWPY8mLQHkX/A6h+Dyfkg8l89iPwINuc9mLQHkX/AJn8Hk+cRdgEAb6Zfh4sdIb0AAAAASUVORK5CYII=</image></figure>
<transcriber-note>The print shades the part where <formula><scripts><i>x</i><above><n>2</n></above></scripts><o>&lt;</o><n>4</n></formula>.</transcriber-note>
</body>
</document>

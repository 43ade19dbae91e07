<document xmlns="urn:mathlift:document" version="2">
<source path="case.pdf" sha256="0000000000000000000000000000000000000000000000000000000000000000"/>
<page source="1" index="1" width="420" height="595"/>
<page source="1" index="2" width="420" height="595"/>
<body>BLOCKS</body>
</document>

<?xml version="1.0" encoding="UTF-8"?>
<document xmlns="urn:mathlift:document" version="1">
<facts><language>de</language></facts>
<source path="../../scans/b/1.png" sha256="5674dfc7034238971f2094e48880a7542f7138ff48bdacd33fd5a583f73d10cb"/>
<source path="../../scans/b/2.png" sha256="5674dfc7034238971f2094e48880a7542f7138ff48bdacd33fd5a583f73d10cb"/>
<page source="1" index="1" width="595" height="842"/>
<page source="2" index="1" width="595" height="842"/>
<body>
<page-break page="1"/>
<gap at="1 0 0 595 842">this page could not be read</gap>
<page-break page="2"/>
<gap at="2 0 0 595 842">this page could not be read</gap>
</body>
</document>

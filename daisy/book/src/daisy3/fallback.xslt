<?xml version="1.0" encoding="utf-8"?>
<!-- For players that do not know MathML: plain DTBook, in which each formula is its picture and its words. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns="http://www.daisy.org/z3986/2005/dtbook/" xmlns:dtbook="http://www.daisy.org/z3986/2005/dtbook/"
    xmlns:m="http://www.w3.org/1998/Math/MathML" exclude-result-prefixes="dtbook m">
  <xsl:output method="xml" encoding="utf-8" doctype-public="-//NISO//DTD dtbook 2005-3//EN"
      doctype-system="http://www.daisy.org/z3986/2005/dtbook-2005-3.dtd"/>

  <!-- Made anew and not copied, so that the MathML namespace stays behind. -->
  <xsl:template match="dtbook:*">
    <xsl:element name="{local-name()}">
      <xsl:copy-of select="@*"/>
      <xsl:apply-templates/>
    </xsl:element>
  </xsl:template>

  <xsl:template match="m:math">
    <imggroup id="{@id}" smilref="{@dtbook:smilref}" class="math">
      <img id="{@id}_image" src="{@altimg}" alt=""/>
      <prodnote render="required" imgref="{@id}_image"><xsl:value-of select="@alttext"/></prodnote>
    </imggroup>
  </xsl:template>
</xsl:stylesheet>

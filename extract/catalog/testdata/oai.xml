<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
<ListRecords>
<record><header><identifier>oai:example.org:1</identifier></header>
<metadata><oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>Café notes</dc:title><dc:creator>Müller, Ann</dc:creator>
<dc:date>2015-10-05T07:00:00Z</dc:date><dc:date>2007-06</dc:date>
<dc:type>info:eu-repo/semantics/article</dc:type>
<dc:identifier>https://example.org/1</dc:identifier><dc:identifier>doi:10.1000/w1</dc:identifier>
</oai_dc:dc></metadata></record>
<record><header status="deleted"><identifier>oai:example.org:2</identifier></header></record>
<resumptionToken cursor="0">next&amp;2</resumptionToken>
</ListRecords>
</OAI-PMH>

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<article key="journals/ex/M07" mdate="2020-01-01">
<author orcid="0000-0000-0000-0001">Ann M&uuml;ller 0002</author>
<title>CO<sub>2</sub> in <i>Trees</i>.</title>
<year>2007</year><journal>J. Ex.</journal><number>4</number>
<ee>https://doi.org/10.1000/w1</ee><ee>https://example.org/w1.pdf</ee>
</article>
<www key="homepages/1"><author>Ann M&uuml;ller 0002</author><title>Home Page</title></www>
<phdthesis key="phd/W08"><author>Bea Writer</author><title>Café notes</title><school>Example University</school></phdthesis>
</dblp>

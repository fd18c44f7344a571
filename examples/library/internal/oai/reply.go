package oai

import (
	"encoding/xml"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/cite"
)

const (
	protocolNamespace   = "http://www.openarchives.org/OAI/2.0/"
	protocolSchema      = "http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd"
	dublinCoreNamespace = "http://www.openarchives.org/OAI/2.0/oai_dc/"
	dublinCoreSchema    = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
	elementsNamespace   = "http://purl.org/dc/elements/1.1/"
	instanceNamespace   = "http://www.w3.org/2001/XMLSchema-instance"
)

// A reply has the elements of the protocol's schema, in its order (3.2.1). One of
// the pointers is set.
type reply struct {
	XMLName  xml.Name `xml:"OAI-PMH"`
	NS       string   `xml:"xmlns,attr"`
	Instance string   `xml:"xmlns:xsi,attr"`
	Schema   string   `xml:"xsi:schemaLocation,attr"`
	Date     string   `xml:"responseDate"`
	Request  struct {
		Arguments []xml.Attr `xml:",any,attr"`
		BaseURL   string     `xml:",chardata"`
	} `xml:"request"`
	Error       *protocolError `xml:"error"`
	Identify    *identify      `xml:"Identify"`
	Formats     *formatList    `xml:"ListMetadataFormats"`
	Sets        *setList       `xml:"ListSets"`
	Record      *list          `xml:"GetRecord"`
	Identifiers *list          `xml:"ListIdentifiers"`
	Records     *list          `xml:"ListRecords"`
}

func newReply(baseURL string, now time.Time) *reply {
	r := &reply{NS: protocolNamespace, Instance: instanceNamespace, Schema: protocolNamespace + " " + protocolSchema, Date: datestamp(now)}
	r.Request.BaseURL = baseURL
	return r
}

// repeat notes the arguments of a request, which have been checked.
func (r *reply) repeat(args url.Values) {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		r.Request.Arguments = append(r.Request.Arguments, xml.Attr{Name: xml.Name{Local: name}, Value: args.Get(name)})
	}
}

type identify struct {
	Name            string `xml:"repositoryName"`
	BaseURL         string `xml:"baseURL"`
	ProtocolVersion string `xml:"protocolVersion"`
	Email           string `xml:"adminEmail"`
	Earliest        string `xml:"earliestDatestamp"`
	Deleted         string `xml:"deletedRecord"`
	Granularity     string `xml:"granularity"`
}

type formatList struct {
	Formats []format `xml:"metadataFormat"`
}

type format struct {
	Prefix    string `xml:"metadataPrefix"`
	Schema    string `xml:"schema"`
	Namespace string `xml:"metadataNamespace"`
}

type setList struct {
	Sets []set `xml:"set"`
}

type list struct {
	Headers    []header    `xml:"header"`
	Records    []record    `xml:"record"`
	Resumption *resumption `xml:"resumptionToken"`
}

type resumption struct {
	Cursor int    `xml:"cursor,attr"`
	Token  string `xml:",chardata"`
}

type header struct {
	Status     string   `xml:"status,attr,omitempty"`
	Identifier string   `xml:"identifier"`
	Datestamp  string   `xml:"datestamp"`
	Sets       []string `xml:"setSpec"`
}

type record struct {
	Header   header    `xml:"header"`
	Metadata *metadata `xml:"metadata"`
}

type metadata struct {
	DublinCore dublinCore `xml:"oai_dc:dc"`
}

type dublinCore struct {
	NS          string   `xml:"xmlns:oai_dc,attr"`
	Elements    string   `xml:"xmlns:dc,attr"`
	Instance    string   `xml:"xmlns:xsi,attr"`
	Schema      string   `xml:"xsi:schemaLocation,attr"`
	Title       string   `xml:"dc:title,omitempty"`
	Creators    []string `xml:"dc:creator"`
	Description string   `xml:"dc:description,omitempty"`
	Date        string   `xml:"dc:date,omitempty"`
	Type        string   `xml:"dc:type,omitempty"`
	Identifiers []string `xml:"dc:identifier"`
	Source      string   `xml:"dc:source,omitempty"`
	Language    string   `xml:"dc:language,omitempty"`
	Rights      string   `xml:"dc:rights,omitempty"`
}

func dublinCoreOf(r slideseer.Record, pageURL string) *metadata {
	dc := dublinCore{
		NS: dublinCoreNamespace, Elements: elementsNamespace, Instance: instanceNamespace, Schema: dublinCoreNamespace + " " + dublinCoreSchema,
		Title: r.Title, Description: r.Abstract, Type: r.Type, Source: r.Venue, Language: r.Language, Rights: r.Licence,
		Identifiers: []string{pageURL},
	}
	for _, p := range r.Authors {
		dc.Creators = append(dc.Creators, cite.InvertedName(p))
	}
	if r.Year > 0 {
		dc.Date = strconv.Itoa(r.Year)
	}
	if r.DOI != "" {
		dc.Identifiers = append(dc.Identifiers, cite.DOIURL(r.DOI))
	}
	return &metadata{dc}
}

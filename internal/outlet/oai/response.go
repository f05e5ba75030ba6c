package oai

import (
	"encoding/xml"
	"fmt"
	"time"
)

const (
	oaiSchemaLocation = "http://www.openarchives.org/OAI/2.0/ http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd"
	xsiNamespace      = "http://www.w3.org/2001/XMLSchema-instance"
)

// A response has an Error, or the answer to its verb.
type response struct {
	XMLName        xml.Name `xml:"http://www.openarchives.org/OAI/2.0/ OAI-PMH"`
	XSI            string   `xml:"xmlns:xsi,attr"`
	SchemaLocation string   `xml:"xsi:schemaLocation,attr"`
	Date           string   `xml:"responseDate"`
	Request        struct {
		Arguments []xml.Attr `xml:",any,attr"`
		BaseURL   string     `xml:",chardata"`
	} `xml:"request"`
	Error       *protocolError `xml:"error"`
	Identify    *identity      `xml:"Identify"`
	Formats     *formatList    `xml:"ListMetadataFormats"`
	Sets        *setList       `xml:"ListSets"`
	Record      *itemList      `xml:"GetRecord"`
	Identifiers *itemList      `xml:"ListIdentifiers"`
	Records     *itemList      `xml:"ListRecords"`
}

type errorCode string

const (
	badVerb                 errorCode = "badVerb"
	badArgument             errorCode = "badArgument"
	badResumptionToken      errorCode = "badResumptionToken"
	cannotDisseminateFormat errorCode = "cannotDisseminateFormat"
	idDoesNotExist          errorCode = "idDoesNotExist"
	noRecordsMatch          errorCode = "noRecordsMatch"
	noSetHierarchy          errorCode = "noSetHierarchy"
)

// A protocolError is one that is sent as an answer, with HTTP status 200.
type protocolError struct {
	Code    errorCode `xml:"code,attr"`
	Message string    `xml:",chardata"`
}

func (e *protocolError) Error() string { return e.Message }

func refuse(code errorCode, format string, args ...any) error {
	return &protocolError{code, fmt.Sprintf(format, args...)}
}

type identity struct {
	Name        string `xml:"repositoryName"`
	BaseURL     string `xml:"baseURL"`
	Version     string `xml:"protocolVersion"`
	AdminEmail  string `xml:"adminEmail"`
	Earliest    string `xml:"earliestDatestamp"`
	Deletions   string `xml:"deletedRecord"`
	Granularity string `xml:"granularity"`
}

type formatList struct {
	Formats []*format `xml:"metadataFormat"`
}

type setList struct {
	Sets []set `xml:"set"`
}

type set struct {
	Spec        string      `xml:"setSpec"`
	Name        string      `xml:"setName"`
	Description *foreignXML `xml:"setDescription"`
}

// An itemList has Headers or Records. Token is nil unless the list is split, and empty on its last page.
type itemList struct {
	Headers []header `xml:"header"`
	Records []item   `xml:"record"`
	Token   *string  `xml:"resumptionToken"`
}

type item struct {
	Header   header      `xml:"header"`
	Metadata *foreignXML `xml:"metadata"`
}

type header struct {
	Status     string `xml:"status,attr,omitempty"`
	Identifier string `xml:"identifier"`
	Datestamp  string `xml:"datestamp"`
	Set        string `xml:"setSpec"`
}

// foreignXML is an element of another namespace, already written.
type foreignXML struct {
	Element []byte `xml:",innerxml"`
}

func stamp(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.RFC3339) }

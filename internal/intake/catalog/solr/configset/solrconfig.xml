<?xml version="1.0" encoding="UTF-8"?>
<config>
  <luceneMatchVersion>9.0</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>

  <updateHandler class="solr.DirectUpdateHandler2">
    <updateLog/>
    <autoCommit>
      <maxTime>60000</maxTime>
      <openSearcher>false</openSearcher>
    </autoCommit>
  </updateHandler>

  <requestHandler name="/select" class="solr.SearchHandler">
    <lst name="defaults">
      <str name="defType">edismax</str>
      <str name="q.alt">*:*</str>
      <str name="q.op">AND</str>
      <str name="qf">
        title_main_indexed_t^10 title_main_cjk_v^10 title_main_rus_v^10 title_main_ara_v^10
        title_variant_indexed_t^4 this_work_indexed_t^4 included_work_indexed_t series_work_indexed_t
        author_suggest^5 names_creator_cjk_v^5 statement_of_responsibility_t_stored
        subject_headings_t_stored^3 genre_headings_t_stored publisher_t
        note_summary_t_stored note_toc_t_stored note_general_indexed_t
        isbn_number_isbn_stored issn_primary_num_stored misc_id_indexed_str oclc_number_str_stored_single id
      </str>
    </lst>
  </requestHandler>
</config>

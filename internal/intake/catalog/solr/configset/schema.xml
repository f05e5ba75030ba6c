<?xml version="1.0" encoding="UTF-8"?>
<!-- Fields for flattened Argot. A name's suffix says how it is indexed. -->
<schema name="argot" version="1.6">
  <uniqueKey>id</uniqueKey>
  <field name="id" type="string" indexed="true" stored="true" required="true"/>
  <field name="_version_" type="long" indexed="false" stored="false" docValues="true"/>
  <field name="rollup_id" type="string" indexed="true" stored="true" docValues="true"/>
  <field name="index_date_dt_stored_single" type="date" indexed="true" stored="true" docValues="true" default="NOW"/>

  <dynamicField name="*_t" type="text" indexed="true" stored="false" multiValued="true"/>
  <dynamicField name="*_t_stored" type="text" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_str" type="string" indexed="true" stored="false" multiValued="true"/>
  <dynamicField name="*_str_stored" type="string" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_isbn" type="number" indexed="true" stored="false" multiValued="true"/>
  <dynamicField name="*_isbn_stored" type="number" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_num" type="number" indexed="true" stored="false" multiValued="true"/>
  <dynamicField name="*_num_stored" type="number" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_f" type="string" indexed="true" stored="false" multiValued="true" docValues="true"/>
  <dynamicField name="*_f_stored" type="string" indexed="true" stored="true" multiValued="true" docValues="true"/>
  <dynamicField name="*_tf_stored" type="text" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_t_single" type="text" indexed="true" stored="false" multiValued="false"/>
  <dynamicField name="*_t_stored_single" type="text" indexed="true" stored="true" multiValued="false"/>
  <dynamicField name="*_str_stored_single" type="string" indexed="true" stored="true" multiValued="false"/>
  <dynamicField name="*_dt_stored_single" type="date" indexed="true" stored="true" multiValued="false" docValues="true"/>
  <dynamicField name="*_isort_stored" type="integer" indexed="true" stored="true" multiValued="true" docValues="true"/>
  <dynamicField name="*_ssort_single" type="string" indexed="false" stored="false" multiValued="false" docValues="true"/>
  <dynamicField name="*_cjk_v" type="cjk" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_v" type="text" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_suggest" type="text" indexed="true" stored="true" multiValued="true"/>
  <dynamicField name="*_a" type="string" indexed="false" stored="true" multiValued="true"/>

  <!-- What is both searched and counted is counted in its copy, such as resource_type_f. -->
  <copyField source="*_tf_stored" dest="*_f"/>

  <fieldType name="string" class="solr.StrField" sortMissingLast="true" useDocValuesAsStored="false"/>
  <fieldType name="integer" class="solr.IntPointField" sortMissingLast="true"/>
  <fieldType name="long" class="solr.LongPointField"/>
  <fieldType name="date" class="solr.DatePointField" sortMissingLast="true"/>
  <fieldType name="text" class="solr.TextField" positionIncrementGap="100">
    <analyzer>
      <!-- MARC often has a letter and its accent apart. -->
      <charFilter class="solr.PatternReplaceCharFilterFactory" pattern="[\u0300-\u036f\ufe20-\ufe23]" replacement=""/>
      <tokenizer class="solr.StandardTokenizerFactory"/>
      <filter class="solr.LowerCaseFilterFactory"/>
      <filter class="solr.ASCIIFoldingFilterFactory"/>
    </analyzer>
  </fieldType>
  <fieldType name="cjk" class="solr.TextField" positionIncrementGap="100">
    <analyzer>
      <tokenizer class="solr.StandardTokenizerFactory"/>
      <filter class="solr.CJKWidthFilterFactory"/>
      <filter class="solr.LowerCaseFilterFactory"/>
      <filter class="solr.CJKBigramFilterFactory" outputUnigrams="true"/>
    </analyzer>
  </fieldType>
  <fieldType name="number" class="solr.TextField" omitNorms="true">
    <analyzer>
      <tokenizer class="solr.KeywordTokenizerFactory"/>
      <filter class="solr.LowerCaseFilterFactory"/>
      <filter class="solr.PatternReplaceFilterFactory" pattern="[- ]" replacement=""/>
    </analyzer>
  </fieldType>
</schema>

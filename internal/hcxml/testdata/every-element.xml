<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE HermitCrabInput SYSTEM "HermitCrabInput.dtd">
<HermitCrabInput>
  <Language>
    <Name>Every element &amp; attribute</Name>
    <PartsOfSpeech>
      <PartOfSpeech id="n"><Name>noun</Name></PartOfSpeech>
      <PartOfSpeech id="v"><Name>verb</Name></PartOfSpeech>
    </PartsOfSpeech>
    <PhonologicalFeatureSystem>
      <SymbolicFeature id="sound" defaultSymbol="isA">
        <Name>sound</Name>
        <Symbols>
          <Symbol id="isA">a</Symbol>
          <Symbol id="isK">k</Symbol>
        </Symbols>
      </SymbolicFeature>
    </PhonologicalFeatureSystem>
    <HeadFeatures>
      <SymbolicFeature id="num">
        <Name>num</Name>
        <Symbols>
          <Symbol id="sg">sg</Symbol>
          <Symbol id="pl">pl</Symbol>
        </Symbols>
      </SymbolicFeature>
      <ComplexFeature id="agr"><Name>agr</Name></ComplexFeature>
    </HeadFeatures>
    <FootFeatures>
      <SymbolicFeature id="wh">
        <Name>wh</Name>
        <Symbols><Symbol id="asks">+</Symbol></Symbols>
      </SymbolicFeature>
    </FootFeatures>
    <MorphologicalPhonologicalRuleFeatures>
      <MorphologicalPhonologicalRuleFeature id="strong">strong</MorphologicalPhonologicalRuleFeature>
      <MorphologicalPhonologicalRuleFeature id="weak">weak</MorphologicalPhonologicalRuleFeature>
      <MorphologicalPhonologicalRuleFeatureGroup matchType="all" outputType="append" features="strong weak"><Name>class</Name></MorphologicalPhonologicalRuleFeatureGroup>
    </MorphologicalPhonologicalRuleFeatures>
    <StemNames>
      <StemName id="plural" partsOfSpeech="n">
        <Name>plural</Name>
        <Regions>
          <Region>
            <AssignedHeadFeatures>
              <FeatureValue feature="num" symbolValues="pl"/>
            </AssignedHeadFeatures>
            <AssignedFootFeatures>
              <FeatureValue feature="wh" symbolValues="asks"/>
            </AssignedFootFeatures>
          </Region>
        </Regions>
      </StemName>
    </StemNames>
    <CharacterDefinitionTable id="table">
      <Name>table</Name>
      <SegmentDefinitions>
        <SegmentDefinition id="a">
          <Representations>
            <Representation>a</Representation>
            <Representation>A</Representation>
          </Representations>
          <FeatureValue feature="sound" symbolValues="isA"/>
        </SegmentDefinition>
        <SegmentDefinition id="k">
          <Representations><Representation>k</Representation></Representations>
          <FeatureValue feature="sound" symbolValues="isK"/>
        </SegmentDefinition>
      </SegmentDefinitions>
      <BoundaryDefinitions>
        <BoundaryDefinition id="plus">
          <Representations><Representation>+</Representation></Representations>
        </BoundaryDefinition>
      </BoundaryDefinitions>
    </CharacterDefinitionTable>
    <NaturalClasses>
      <FeatureNaturalClass id="any"><Name>Any</Name></FeatureNaturalClass>
      <SegmentNaturalClass id="vowel">
        <Name>V</Name>
        <Segment segment="a"/>
      </SegmentNaturalClass>
    </NaturalClasses>
    <Families><Family id="family">family</Family></Families>
    <PhonologicalRuleDefinitions>
      <PhonologicalRule id="harmony" multipleApplicationOrder="simultaneous">
        <Name>harmony</Name>
        <VariableFeatures>
          <VariableFeature id="alpha" name="α" phonologicalFeature="sound"/>
        </VariableFeatures>
        <PhoneticInput>
          <PhoneticSequence>
            <SimpleContext naturalClass="any">
              <AlphaVariables>
                <AlphaVariable variableFeature="alpha" polarity="minus"/>
              </AlphaVariables>
            </SimpleContext>
          </PhoneticSequence>
        </PhoneticInput>
        <PhonologicalSubrules>
          <PhonologicalSubrule requiredPartsOfSpeech="v" requiredMPRFeatures="strong" excludedMPRFeatures="weak">
            <PhoneticOutput/>
            <Environment>
              <LeftEnvironment>
                <PhoneticTemplate initialBoundaryCondition="true">
                  <PhoneticSequence>
                    <BoundaryMarker boundary="plus"/>
                  </PhoneticSequence>
                </PhoneticTemplate>
              </LeftEnvironment>
            </Environment>
            <PreviousWord id="before">
              <Null id="none"/>
            </PreviousWord>
            <NextWord id="after">
              <PhoneticTemplate>
                <PhoneticSequence/>
              </PhoneticTemplate>
            </NextWord>
          </PhonologicalSubrule>
        </PhonologicalSubrules>
      </PhonologicalRule>
      <MetathesisRule id="swap" isActive="no" leftSwitch="second" rightSwitch="first">
        <Name>swap</Name>
        <StructuralDescription>
          <PhoneticTemplate finalBoundaryCondition="true">
            <PhoneticSequence>
              <Segment id="first" segment="k"/>
              <Segments id="second" characterDefinitionTable="table"><PhoneticShape>a</PhoneticShape></Segments>
            </PhoneticSequence>
          </PhoneticTemplate>
        </StructuralDescription>
      </MetathesisRule>
    </PhonologicalRuleDefinitions>
    <Strata>
      <Stratum characterDefinitionTable="table" morphologicalRuleOrder="unordered" phonologicalRules="harmony swap" morphologicalRules="suffix compound" cyclicity="cyclic" phonologicalRuleOrder="simultaneous">
        <Name>word</Name>
        <MorphologicalRuleDefinitions>
          <MorphologicalRule id="suffix" blockable="false" partial="true" multipleApplication="0" requiredStemName="plural" requiredPartsOfSpeech="n v" outputPartOfSpeech="v" outputObligatoryFeatures="num" requiredSubcategorizedRules="frame" outputSubcategorization="frame">
            <Name>suffix</Name>
            <MorphologicalSubrules>
              <MorphologicalSubrule id="suffix1">
                <MorphologicalInput requiredMPRFeatures="strong" excludedMPRFeatures="weak">
                  <PhoneticSequence id="stem">
                    <OptionalSegmentSequence min="1" max="-1">
                      <SimpleContext naturalClass="any"/>
                    </OptionalSegmentSequence>
                  </PhoneticSequence>
                </MorphologicalInput>
                <MorphologicalOutput MPRFeatures="weak" redupMorphType="suffix">
                  <CopyFromInput index="stem"/>
                  <ModifyFromInput index="stem">
                    <SimpleContext naturalClass="vowel"/>
                  </ModifyFromInput>
                  <InsertSimpleContext>
                    <SimpleContext naturalClass="vowel"/>
                  </InsertSimpleContext>
                  <InsertSegments characterDefinitionTable="table"><PhoneticShape>+k</PhoneticShape></InsertSegments>
                </MorphologicalOutput>
                <RequiredHeadFeatures>
                  <FeatureValue feature="num" symbolValues="pl"/>
                </RequiredHeadFeatures>
                <RequiredFootFeatures>
                  <FeatureValue feature="wh" symbolValues="asks"/>
                </RequiredFootFeatures>
                <RequiredEnvironments>
                  <Environment>
                    <RightEnvironment>
                      <PhoneticTemplate>
                        <PhoneticSequence>
                          <Segment segment="k"/>
                        </PhoneticSequence>
                      </PhoneticTemplate>
                    </RightEnvironment>
                  </Environment>
                </RequiredEnvironments>
                <ExcludedEnvironments>
                  <Environment>
                    <RightEnvironment>
                      <PhoneticTemplate>
                        <PhoneticSequence>
                          <Segment segment="k"/>
                        </PhoneticSequence>
                      </PhoneticTemplate>
                    </RightEnvironment>
                  </Environment>
                </ExcludedEnvironments>
                <Properties><Property name="note">text</Property></Properties>
              </MorphologicalSubrule>
            </MorphologicalSubrules>
            <OutputSubcategorizationOverrides>
              <OutputSubcategorizationOverride inputSubcategorization="frame" outputSubcategorization="frame"/>
            </OutputSubcategorizationOverrides>
            <OutputHeadFeatures>
              <FeatureValue feature="agr">
                <FeatureValue feature="num" symbolValues="pl"/>
              </FeatureValue>
            </OutputHeadFeatures>
            <OutputFootFeatures>
              <FeatureValue feature="wh" symbolValues="asks"/>
            </OutputFootFeatures>
            <RequiredHeadFeatures>
              <FeatureValue feature="num" symbolValues="pl"/>
            </RequiredHeadFeatures>
            <RequiredFootFeatures>
              <FeatureValue feature="wh" symbolValues="asks"/>
            </RequiredFootFeatures>
            <MorphemeId>SUF</MorphemeId>
            <Gloss>a &lt;suffix&gt;</Gloss>
            <Properties><Property name="note">text</Property></Properties>
          </MorphologicalRule>
          <RealizationalRule id="realizes">
            <Name>realizes</Name>
            <MorphologicalSubrules>
              <MorphologicalSubrule id="realizes1">
                <MorphologicalInput>
                  <PhoneticSequence id="base">
                    <OptionalSegmentSequence min="1" max="-1">
                      <SimpleContext naturalClass="any"/>
                    </OptionalSegmentSequence>
                  </PhoneticSequence>
                </MorphologicalInput>
                <MorphologicalOutput>
                  <CopyFromInput index="base"/>
                  <InsertSegments><PhoneticShape>a</PhoneticShape></InsertSegments>
                </MorphologicalOutput>
              </MorphologicalSubrule>
            </MorphologicalSubrules>
            <RealizationalFeatures>
              <FeatureValue feature="num" symbolValues="pl"/>
            </RealizationalFeatures>
            <MorphemeId>PL</MorphemeId>
          </RealizationalRule>
          <CompoundingRule id="compound" multipleApplication="2" headPartsOfSpeech="n" nonHeadPartsOfSpeech="n" headProdRestrictionsMprFeatures="strong" nonHeadProdRestrictionsMprFeatures="strong" outputProdRestrictionsMprFeatures="weak" headSubcategorizedRules="frame" nonHeadSubcategorizedRules="frame">
            <Name>compound</Name>
            <CompoundingSubrules>
              <CompoundingSubrule>
                <HeadMorphologicalInput>
                  <PhoneticSequence id="head">
                    <OptionalSegmentSequence min="1" max="-1">
                      <SimpleContext naturalClass="any"/>
                    </OptionalSegmentSequence>
                  </PhoneticSequence>
                </HeadMorphologicalInput>
                <NonHeadMorphologicalInput>
                  <PhoneticSequence id="other">
                    <OptionalSegmentSequence min="1" max="-1">
                      <SimpleContext naturalClass="any"/>
                    </OptionalSegmentSequence>
                  </PhoneticSequence>
                </NonHeadMorphologicalInput>
                <MorphologicalOutput>
                  <CopyFromInput index="other"/>
                  <CopyFromInput index="head"/>
                </MorphologicalOutput>
              </CompoundingSubrule>
            </CompoundingSubrules>
            <HeadRequiredHeadFeatures>
              <FeatureValue feature="num" symbolValues="pl"/>
            </HeadRequiredHeadFeatures>
            <NonHeadRequiredHeadFeatures>
              <FeatureValue feature="num" symbolValues="pl"/>
            </NonHeadRequiredHeadFeatures>
            <HeadRequiredFootFeatures>
              <FeatureValue feature="wh" symbolValues="asks"/>
            </HeadRequiredFootFeatures>
            <NonHeadRequiredFootFeatures>
              <FeatureValue feature="wh" symbolValues="asks"/>
            </NonHeadRequiredFootFeatures>
          </CompoundingRule>
        </MorphologicalRuleDefinitions>
        <AffixTemplates>
          <AffixTemplate final="false" requiredPartsOfSpeech="v" requiredSubcategorizedRules="frame">
            <Name>verb</Name>
            <Slot optional="true" morphologicalRules="realizes"><Name>number</Name></Slot>
          </AffixTemplate>
        </AffixTemplates>
        <LexicalEntries>
          <LexicalEntry id="root" partOfSpeech="n" family="family" ruleFeatures="strong" partial="true" morphologicalRules="suffix" subcategorizations="frame" obligatoryHeadFeatures="num" obligatoryFootFeatures="wh">
            <Allomorphs>
              <Allomorph id="ka"><PhoneticShape>ka</PhoneticShape></Allomorph>
              <Allomorph id="kak" stemName="plural" isBound="true">
                <PhoneticShape>k[V]k</PhoneticShape>
                <RequiredEnvironments>
                  <Environment>
                    <RightEnvironment>
                      <PhoneticTemplate>
                        <PhoneticSequence>
                          <Segment segment="k"/>
                        </PhoneticSequence>
                      </PhoneticTemplate>
                    </RightEnvironment>
                  </Environment>
                </RequiredEnvironments>
                <ExcludedEnvironments>
                  <Environment>
                    <RightEnvironment>
                      <PhoneticTemplate>
                        <PhoneticSequence>
                          <Segment segment="k"/>
                        </PhoneticSequence>
                      </PhoneticTemplate>
                    </RightEnvironment>
                  </Environment>
                </ExcludedEnvironments>
                <Properties><Property name="note">text</Property></Properties>
              </Allomorph>
            </Allomorphs>
            <AssignedHeadFeatures>
              <FeatureValue feature="num" symbolValues="pl"/>
            </AssignedHeadFeatures>
            <AssignedFootFeatures>
              <FeatureValue feature="wh" symbolValues="asks"/>
            </AssignedFootFeatures>
            <MorphemeId>ROOT</MorphemeId>
            <Gloss>root</Gloss>
            <Properties><Property name="note">text</Property></Properties>
          </LexicalEntry>
        </LexicalEntries>
      </Stratum>
    </Strata>
    <MorphemeCoOccurrenceRules>
      <MorphemeCoOccurrenceRule type="require" primaryMorpheme="suffix" otherMorphemes="root realizes" adjacency="adjacentToLeft"/>
    </MorphemeCoOccurrenceRules>
    <AllomorphCoOccurrenceRules>
      <AllomorphCoOccurrenceRule primaryAllomorph="suffix1" otherAllomorphs="kak"/>
    </AllomorphCoOccurrenceRules>
    <SyntacticRules><SyntacticRule id="frame">frame</SyntacticRule></SyntacticRules>
  </Language>
</HermitCrabInput>

<HermitCrabInput><Language><Name>morphshim projection 1</Name>

<CharacterDefinitionTable id="letters">
<Name>letters</Name>
<SegmentDefinitions>
<SegmentDefinition id="segA"><Representations><Representation>a</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segE"><Representations><Representation>e</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segI"><Representations><Representation>i</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segO"><Representations><Representation>o</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segU"><Representations><Representation>u</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segEAcute"><Representations><Representation>é</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segF"><Representations><Representation>f</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segK"><Representations><Representation>k</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segL"><Representations><Representation>l</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segM"><Representations><Representation>m</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segN"><Representations><Representation>n</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segS"><Representations><Representation>s</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segT"><Representations><Representation>t</Representation></Representations></SegmentDefinition>
<SegmentDefinition id="segSh"><Representations><Representation>sh</Representation></Representations></SegmentDefinition></SegmentDefinitions>
<BoundaryDefinitions><BoundaryDefinition id="plus"><Representations><Representation>+</Representation></Representations></BoundaryDefinition></BoundaryDefinitions></CharacterDefinitionTable>
<Strata><Stratum characterDefinitionTable="letters"/></Strata>
</Language></HermitCrabInput>

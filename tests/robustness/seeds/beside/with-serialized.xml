<scene version="3.0.0">
  <include filename="part.xml"/>
  <shape type="serialized"><string name="filename" value="input.serialized"/></shape>
</scene>

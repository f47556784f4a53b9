<scene version="0.6.0">
  <path value="maps"/>
  <sensor type="orthographic">
    <transform name="toWorld"><translate z="-5"/></transform>
    <film type="ldrfilm"><integer name="cropWidth" value="4"/><rfilter type="lanczos"/></film>
  </sensor>
  <shape type="obj">
    <string name="filename" value="with-mtl.obj"/><boolean name="faceNormals" value="true"/>
    <bsdf type="roughplastic">
      <float name="intIOR" value="1.4"/>
      <texture type="checkerboard" name="diffuseReflectance"><float name="uscale" value="3"/></texture>
    </bsdf>
  </shape>
  <emitter type="constant"><spectrum name="radiance" filename="lamp.spd"/></emitter>
  <include filename="part.xml"/>
</scene>

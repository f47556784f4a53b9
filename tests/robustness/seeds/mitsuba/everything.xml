<scene version="3.0.0">
  <default name="size" value="8"/>
  <integrator type="volpath"><integer name="max_depth" value="4"/></integrator>
  <sensor type="thinlens">
    <float name="fov" value="40"/><float name="aperture_radius" value="0.1"/>
    <transform name="to_world"><lookat origin="0, 1, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
    <sampler type="independent"><integer name="sample_count" value="4"/></sampler>
    <film type="hdrfilm">
      <integer name="width" value="$size"/><integer name="height" value="6"/><rfilter type="tent"/>
    </film>
  </sensor>
  <bsdf type="blendbsdf" id="café">
    <float name="weight" value="0.3"/>
    <bsdf type="roughconductor"><string name="material" value="Au"/></bsdf>
    <bsdf type="principled">
      <float name="metallic" value="0.5"/>
      <texture type="checkerboard" name="base_color">
        <rgb name="color0" value="0.8, 0.2, 0.1"/>
        <transform name="to_uv"><scale value="2"/><rotate z="1" angle="30"/></transform>
      </texture>
    </bsdf>
  </bsdf>
  <alias id="café" as="paint"/>
  <shape type="shapegroup" id="group"><shape type="disk"><ref id="paint"/></shape></shape>
  <shape type="instance"><ref id="group"/></shape>
  <shape type="cylinder">
    <point name="p0" x="1" y="0" z="0"/>
    <bsdf type="mask">
      <texture type="bitmap" name="opacity"><string name="filename" value="maps/tile.ppm"/></texture>
      <bsdf type="plastic"><boolean name="nonlinear" value="true"/></bsdf>
    </bsdf>
  </shape>
  <shape type="sphere">
    <bsdf type="dielectric"><string name="int_ior" value="water"/></bsdf>
    <medium type="homogeneous" name="interior"><phase type="hg"/></medium>
  </shape>
  <shape type="cube">
    <transform name="to_world"><matrix value="1 0 0 0  0 1 0 4  0 0 1 0  0 0 0 1"/></transform>
    <emitter type="area"><spectrum name="radiance" value="400:1, 700:3"/></emitter>
  </shape>
  <emitter type="spot">
    <spectrum type="blackbody" name="intensity"><float name="temperature" value="2000"/></spectrum>
  </emitter>
</scene>

<scene version="3.0.0">
<default name="fov" value="40"/>
<include filename="part.disc.xml"/>
<sensor type="perspective">
<float name="fov" value="$fov"/>
<transform name="to_world"><lookat origin="0, -4, 2" target="0, 0, 0" up="0, 0, 1"/></transform>
<film type="hdrfilm"><integer name="width" value="8"/><rfilter type="box"/></film>
</sensor>
<emitter type="constant"><spectrum name="radiance" value="400:1, 700:2"/></emitter>
<bsdf type="roughplastic" id="paint">
<float name="alpha" value="0.2"/>
<texture type="bitmap" name="diffuse_reflectance"><string name="filename" value="maps/tile.ppm"/></texture>
</bsdf>
<shape type="sphere"><point name="center" x="0" y="0" z="1"/><ref id="paint"/></shape>
<shape type="cube">
<transform name="to_world"><scale value="0.3"/><rotate z="1" angle="30"/><translate x="1.5"/></transform>
<emitter type="area"><rgb name="radiance" value="3, 2, 1"/></emitter>
</shape>
</scene>

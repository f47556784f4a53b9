<scene version="3.0.0">
  <default name="res" value="8"/>
  <default name="spp" value="4"/>
  <sensor type="perspective">
    <film type="hdrfilm"><integer name="width" value="$res"/></film>
    <sampler type="independent"><integer name="sample_count" value="$spp"/></sampler>
  </sensor>
  <emitter type="constant"/>
</scene>

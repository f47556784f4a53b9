<scene version="3.0.0">
  <sensor type="perspective">
    <transform name="to_world"><lookat origin="0, 1, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
  </sensor>
  <emitter type="directional"><vector name="direction" value="0, -1, -1"/></emitter>
</scene>

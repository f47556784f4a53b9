<scene version="3.0.0">
<shape type="disk"/>
</scene>

<?xml version="1.0" encoding="UTF-8"?>
<!-- The formats that shared-mime-info does not know. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY 3D model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX 3D model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA 3D model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/step">
    <comment>STEP CAD model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.step"/>
    <glob pattern="*.stp"/>
  </mime-type>
  <mime-type type="model/step+zip">
    <comment>Compressed STEP CAD model</comment>
    <glob pattern="*.stpz"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF 3D model</comment>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="model/x-tri">
    <comment>TRI 3D model</comment>
    <glob pattern="*.tri"/>
  </mime-type>
</mime-info>
